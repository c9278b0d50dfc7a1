//! What the program says of itself.

use std::process::Command;

fn output(words: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_sprouts")).args(words).output().unwrap();
    assert!(output.status.success(), "{words:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_command_has_an_example_a_section_in_the_manual_and_completions() {
    let (help, manual) =
        (output(&["--help"]), include_str!("../../../docs/command-line.md").replace(['[', ']'], ""));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert!(commands.len() >= 10 && help.contains("Examples:"));
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| output(&["completions", shell]));
    for command in commands {
        assert!(output(&[command, "--help"]).contains(&format!("  sprouts {command} ")), "{command}");
        assert!(manual.contains(&format!("## `sprouts {command}`")), "{command}");
        assert!(
            scripts.iter().all(|script| script.contains(command) && script.contains("tree-lives")),
            "{command}"
        );
    }
}
