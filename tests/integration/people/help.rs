use super::Folder;

#[test]
fn every_subcommand_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let help = folder.run(&["--help"], "").stdout;
    let list = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names: Vec<_> = list.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert!(names.contains(&"play") && names.contains(&"analyse"), "{help}");
    for name in &names {
        assert!(folder.run(&[name, "--help"], "").stdout.contains("\nExample"), "{name}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&["completions", shell], "").stdout;
        assert!(names.iter().all(|name| script.contains(name)) && script.contains("resume"), "{shell}");
    }
    assert_eq!(folder.run(&["completions", "cmd"], "").status, 2);
}
