//! Command lines that come as one piece of text.

/// The words of `line`, as a shell quotes them, or `None` if a quote is not closed.
pub fn shell_words(line: &str) -> Option<Vec<String>> {
    split(line, cfg!(windows))
}

fn split(line: &str, backslash_parts_paths: bool) -> Option<Vec<String>> {
    if !backslash_parts_paths {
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
