//! Keeps the passwords and tokens in addresses out of files, bundles and messages.

/// A parameter whose name holds one of these is a secret. Others, such as `rev` or the number of a
/// problem, must stay.
const SECRETS: [&str; 8] =
    ["token", "key", "secret", "pass", "pwd", "auth", "credential", "signature"];

/// The text without the secrets in the query of each address, and without what stands between `://`
/// and `@`. A token may be given as the user name, so that goes too, except for SSH, which needs it
/// and takes no token.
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
        let rest = &part[at.map_or(0, |at| at + 1)..];
        let end = rest.find(|c: char| c.is_whitespace() || "#'\"`)".contains(c));
        let (address, after) = rest.split_at(end.unwrap_or(rest.len()));
        result += &(without_secret_parameters(address) + after);
    }
    result
}

fn without_secret_parameters(address: &str) -> String {
    let Some((place, query)) = address.split_once('?') else { return address.into() };
    let is_secret = |parameter: &&str| {
        let name = parameter.split_once('=').map_or("", |(name, _)| name).to_lowercase();
        SECRETS.iter().any(|secret| name.contains(secret))
    };
    // Cargo puts its own `?rev=` after any query that an address has.
    let (secrets, others): (Vec<_>, Vec<_>) = query.split(['?', '&']).partition(is_secret);
    match (&secrets[..], &others[..]) {
        ([], _) => address.into(),
        (_, []) => place.into(),
        _ => format!("{place}?{}", others.join("&")),
    }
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
            ("`https://host/a?private_token=secret` failed", "`https://host/a` failed"),
            ("(https://host/a?apiKey=secret?rev=1#2)", "(https://host/a?rev=1#2)"),
            ("https://host/a?space=1&access_token=secret&num=2", "https://host/a?space=1&num=2"),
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
