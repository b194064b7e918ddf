//! The map in `CONTRIBUTING.md` is true: imports run one way, and only `platform` knows the system.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folders of `src`, in the order of the map.
fn layers() -> Vec<String> {
    let map = fs::read_to_string(Path::new(ROOT).join("CONTRIBUTING.md")).unwrap();
    let names = map.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"));
    names.map(|(name, _)| name.into()).filter(|name| Path::new(ROOT).join("src").join(name).is_dir()).collect()
}

/// Each source file under `folder`, without its comments and its tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = if path.extension() == Some("rs".as_ref()) { fs::read_to_string(&path).unwrap() } else { "".into() };
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        vec![(path, code.filter(|line| !line.trim_start().starts_with("//")).collect())]
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn each_folder_imports_only_from_those_above_it() {
    let (layers, src) = (layers(), Path::new(ROOT).join("src"));
    assert_eq!(
        layers.len(),
        fs::read_dir(&src).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    );
    for (index, layer) in layers.iter().enumerate() {
        for (path, code) in sources(&src.join(layer)) {
            for import in code.split("crate::").skip(1) {
                let allowed = layers[..=index].iter().any(|above| import.starts_with(above.as_str()));
                assert!(allowed, "{} imports crate::{import:.30}", path.display());
            }
        }
    }
}

#[test]
fn only_the_platform_asks_which_system_it_is_on() {
    for layer in layers().iter().filter(|&layer| layer != "platform") {
        for (path, code) in sources(&Path::new(ROOT).join("src").join(layer)) {
            for word in ["target_arch", "target_os", "target_family", "target_feature", "(unix)", "(windows)"] {
                assert!(!code.contains(word), "{} has {word}", path.display());
            }
        }
    }
}
