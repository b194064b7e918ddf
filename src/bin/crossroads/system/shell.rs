//! Splitting a command line that comes as one piece of text into its words.

/// The words of `line`, as a shell quotes them, or `None` if a quote is not closed.
pub fn shell_words(line: &str) -> Option<Vec<String>> {
    // On Windows, a backslash separates the parts of a path and escapes nothing.
    split(line, cfg!(windows))
}

fn split(line: &str, keep_backslashes: bool) -> Option<Vec<String>> {
    if !keep_backslashes {
        return shlex::split(line);
    }
    // No command line holds a NUL, so one can stand in for a backslash under any quotes.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        assert_eq!(
            split(r#"C:\a\n.exe "D:\my nets\" 'E:\x'"#, true).unwrap(),
            [r"C:\a\n.exe", r"D:\my nets\", r"E:\x"]
        );
        assert_eq!(split(r"my\ engine -x", false).unwrap(), ["my engine", "-x"]);
    }
}
