use std::process::Command;

/// Runs the binary to its end. Gives whether it succeeded, and all that it said.
pub fn run(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_codeclash")).args(arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
