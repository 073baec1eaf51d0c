//! Quoting for the shell that a user pastes a command into.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shell {
    Posix,
    /// From version 7.3. Earlier ones drop the double quotes in a program's arguments.
    Power,
}

impl Shell {
    pub(super) const NATIVE: Self = if cfg!(windows) { Self::Power } else { Self::Posix };

    pub(super) fn quoted(self, word: &str) -> String {
        // In PowerShell a comma makes a list.
        let marks = if self == Self::Posix { "_-./,:" } else { "_-./\\:" };
        if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c)) {
            return word.to_owned();
        }
        let escaped = match self {
            Self::Posix => word.replace('\'', r"'\''"),
            // It takes curly quotes for straight ones.
            Self::Power => {
                word.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from("'‘’‚‛".contains(c)))).collect()
            }
        };
        format!("'{escaped}'")
    }

    pub(super) fn option(self, name: &str, value: &str) -> Vec<String> {
        if value.starts_with('-') {
            vec![format!("--{name}={}", self.quoted(value))]
        } else {
            vec![format!("--{name}"), self.quoted(value)]
        }
    }

    /// What goes before a command that is to run in `folder`.
    pub(super) fn change_folder(self, folder: &str) -> String {
        match self {
            Self::Posix => format!("cd -- {} && ", self.quoted(folder)),
            Self::Power => format!(
                "cd -LiteralPath {} && ",
                self.quoted(&format!("{}{folder}", if folder.starts_with('-') { "./" } else { "" }))
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_literal_strings() {
        let words = [r"out\a.mov", "10,20", "it's $x", "l’eau; \"b\"", ""].map(|word| Shell::Power.quoted(word));
        assert_eq!(words, [r"out\a.mov", "'10,20'", "'it''s $x'", "'l’’eau; \"b\"'", "''"]);
        assert_eq!(Shell::Power.change_folder("-[a] b"), "cd -LiteralPath './-[a] b' && ");
    }
}
