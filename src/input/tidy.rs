//! Takes away what editors and chats put around a text.

/// `text` without the Markdown fence that it was copied with. Its lines keep their numbers.
pub(crate) fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    inside.map_or(text, |inside| inside.trim_start_matches(char::is_alphanumeric))
}

/// `text` without the marks at its ends, and with `\n` at the end of each line.
pub(super) fn tidy(text: &str) -> String {
    // Some tools add a second byte-order mark, and DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
