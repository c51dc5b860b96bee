//! What tools and servers leave in a file's place. Naming it says far more than a decoder's complaint would.

use crate::{FileError, ProjectPath};

/// How much of a file's start is looked at.
const SNIFFED_BYTES: usize = 1024;

/// Signs of a server's own page, in lower case: the stock error pages, and a single-page app's answer to any address.
const SERVER_SIGNS: [&str; 5] =
    ["<title>error response<", "<pre>cannot get ", "not found</", "type=\"module\"", "<app-root"];

/// Refuses content that is a Git LFS pointer or a web server's page, and not the file that `path` names.
pub fn check_content(path: ProjectPath, bytes: &[u8]) -> Result<(), FileError> {
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(FileError::LfsPointer);
    }
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let opens_with = |tag: &[u8]| start.get(..tag.len()).is_some_and(|own| own.eq_ignore_ascii_case(tag));
    if !(opens_with(b"<!doctype html") || opens_with(b"<html"))
        || path.has_extension("html")
        || path.has_extension("htm")
    {
        return Ok(());
    }
    // A document may itself be written with HTML's outer tags.
    let start = String::from_utf8_lossy(&start[..start.len().min(SNIFFED_BYTES)]).to_ascii_lowercase();
    if path.has_extension("rml") && !is_from_server(&start) { Ok(()) } else { Err(FileError::WebPage) }
}

fn is_from_server(page: &str) -> bool {
    let title = page.split_once("<title>").map_or("", |(_, rest)| rest).trim_start();
    let has_status = matches!(title.as_bytes(), [b'4' | b'5', b'0'..=b'9', b'0'..=b'9', b' ' | b'<' | b':', ..]);
    !page.contains("rcss") && (has_status || SERVER_SIGNS.iter().any(|sign| page.contains(sign)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(path: &str, content: &str) -> Result<(), FileError> {
        check_content(ProjectPath::new(path).unwrap(), content.as_bytes())
    }

    #[test]
    fn a_pointer_or_a_servers_page_is_refused_as_any_kind_of_file() {
        let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
        let pages = [
            "<html>\r\n<head><title>502 Bad Gateway</title></head><body>nginx</body></html>",
            "<!DOCTYPE HTML>\n<html><head><title>Error response</title></head><body></body></html>",
            "\u{feff} <!doctype html><script type=\"module\" src=\"/main.js\"></script><body></body>",
        ];
        for path in ["a.rml", "a.rcss", "a.png", "a.ttf", "a.svg", "a.json"] {
            assert_eq!(check(path, pointer), Err(FileError::LfsPointer));
            assert_eq!(pages.map(|page| check(path, page)), [const { Err(FileError::WebPage) }; 3]);
        }
    }

    #[test]
    fn a_document_may_use_the_tags_of_html() {
        assert_eq!(check("a.rml", "<!DOCTYPE html><html><head><title>Error</title></head><body/></html>"), Ok(()));
        assert_eq!(check("credits.html", "<html><title>404 heroes</title></html>"), Ok(()));
    }
}
