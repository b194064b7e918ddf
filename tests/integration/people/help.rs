//! Tests of the program's help, of its completion scripts and of the flags that commands share.

use super::Folder;

/// The names of the subcommands that `--help` lists, apart from `help` itself.
fn subcommands(folder: &Folder) -> Vec<String> {
    let help = folder.run(&["--help"], "").stdout;
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let mut names = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        let name = line.split_whitespace().next().unwrap();
        if name != "help" {
            names.push(name.to_owned());
        }
    }
    assert!(names.contains(&"play".into()) && names.contains(&"analyse".into()), "{help}");
    names
}

#[test]
fn every_subcommand_has_an_example() {
    let folder = Folder::new();
    for name in subcommands(&folder) {
        let help = folder.run(&[&name, "--help"], "").stdout;
        assert!(help.contains("\nExample"), "{name}");
    }
}

#[test]
fn every_shell_completes_the_subcommands_and_their_flags() {
    let folder = Folder::new();
    let names = subcommands(&folder);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&["completions", shell], "").stdout;
        for name in &names {
            assert!(script.contains(name), "{shell} lacks {name}");
        }
        assert!(script.contains("resume"), "{shell} lacks the flags");
    }
    assert_eq!(folder.run(&["completions", "cmd"], "").status, 2);
}

#[test]
fn threads_are_from_1_to_512_in_each_command() {
    let folder = Folder::new();
    for command in
        ["perft 1", "analyse -", "openings", "openings grow tree.txt", "puzzles find -", "tablebase generate"]
    {
        for threads in ["0", "513"] {
            let line = format!("{command} --threads {threads}");
            let args: Vec<_> = line.split(' ').collect();
            let run = folder.run(&args, "");
            assert_eq!(run.status, 2, "{line}");
            assert!(run.stderr.contains("1..=512"), "{line}: {}", run.stderr);
        }
    }
}

#[test]
fn report_takes_its_test_with_one_dash_or_two_and_before_or_after_the_files() {
    let folder = Folder::new();
    folder.write("a=b.pgn", "[White \"a\"]\n[Black \"b\"]\n\n1. d4 1-0\n");
    for flag in ["-sprt", "--sprt"] {
        for args in [["report", "a=b.pgn", flag, "elo0=-5", "elo1=0"], ["report", flag, "elo0=-5", "elo1=0", "a=b.pgn"]]
        {
            let run = folder.run(&args, "");
            assert!(run.stdout.contains("SPRT elo0=-5 elo1=0 "), "{args:?}: {}", run.stderr);
        }
        assert_eq!(folder.run(&["report", flag, "elo0=-5", "elo1=0"], "").status, 2);
    }
}
