//! Where a package comes from, however cargo spells that.

use crate::credentials::without_credentials;

/// A registry, or a git repository with the branch, tag or revision that has been asked for. With
/// its name and its version, this is the whole identity of a package that has no path.
#[derive(Debug, PartialEq)]
pub struct Origin {
    /// The URL, in the form that a manifest takes.
    pub address: String,
    reference: Vec<u8>,
}

impl Origin {
    /// Takes a source such as `registry+URL` or `git+URL?rev=X#COMMIT`, or an id that holds one.
    pub fn of(source: &str) -> Origin {
        let source = without_credentials(source.rsplit(" (").next().unwrap_or(source));
        let url = source.trim_start_matches("registry+").trim_start_matches("git+");
        let url = url.split('#').next().unwrap_or(url).trim_end_matches(')');
        let (address, reference) = url.split_once('?').unwrap_or((url, ""));
        Origin { address: address.into(), reference: decoded(reference) }
    }

    pub fn is_default_registry(&self) -> bool {
        self.address.ends_with("/crates.io-index")
    }
}

/// Cargo writes the branch `a/b` as `a%2Fb` in some places, and not in others.
fn decoded(text: &str) -> Vec<u8> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend(format!("%{part}").bytes()),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::Origin;

    #[test]
    fn only_the_place_and_the_reference_count() {
        let origin = Origin::of("git+https://me:secret@host/kit?branch=a%2Fb#0123456789");
        assert_eq!(origin, Origin::of("https://host/kit?branch=a/b#01234567)"));
        assert_eq!(origin, Origin::of("kit 0.1.0 (git+https://host/kit?branch=a/b#0123)"));
        for other in
            ["https://host/kit?tag=a/b", "https://host/kit", "https://host/kit2?branch=a/b"]
        {
            assert_ne!(origin, Origin::of(other));
        }
    }
}
