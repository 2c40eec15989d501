//! Keeps the passwords and tokens in addresses out of files, bundles and messages.

/// The text without what stands between `://` and `@` in each address. A token may be given as the
/// user name, so that goes too, except for SSH, which needs it and takes no token.
pub fn without_credentials(text: &str) -> String {
    let mut parts = text.split("://");
    let mut result = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let is_ssh = result.ends_with("ssh");
        let host_end = part.find(|c: char| c.is_whitespace() || "/?#".contains(c));
        let at = part[..host_end.unwrap_or(part.len())].rfind('@');
        result += "://";
        if let Some(at) = at.filter(|_| is_ssh) {
            result += part[..at].split(':').next().unwrap_or_default();
            result += "@";
        }
        result += &part[at.map_or(0, |at| at + 1)..];
    }
    result
}

#[cfg(test)]
mod tests {
    use super::without_credentials;

    #[test]
    fn only_the_user_name_of_ssh_stays() {
        for (text, expected) in [
            ("https://me:secret@host/a", "https://host/a"),
            (
                "git+http://secret@host:8/a#1, or ftp://b:se@cret@c",
                "git+http://host:8/a#1, or ftp://c",
            ),
            ("git+ssh://git:secret@host/a", "git+ssh://git@host/a"),
        ] {
            assert_eq!(without_credentials(text), expected);
        }
        for text in ["ssh://git@host/a", "file:///a@b", "https://host#a@1", "https://host and a@b"]
        {
            assert_eq!(without_credentials(text), text);
        }
    }
}
