//! Reading JSON that people edit by hand, with the usual slips named.

use serde_json::Error;

use crate::{Diagnostic, Location, ProjectPath};

impl Diagnostic {
    /// The error for `text`, the content of `file`, which `serde_json` refused with `error`.
    pub fn of_json(code: &'static str, file: ProjectPath, text: &str, error: &Error) -> Self {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
        let (before, rest) = (text[..offset].trim_end(), &text[offset..]);
        let whole = error.to_string();
        let cause = whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause);
        let (offset, message) = match rest.as_bytes() {
            _ if !error.is_syntax() && !error.is_eof() => (offset, cause.into()),
            [b']' | b'}', ..] if before.ends_with(',') => {
                (before.len() - 1, "not JSON: a trailing comma; remove it".into())
            }
            [b'/', b'/' | b'*', ..] => (offset, "not JSON: a comment; remove it".into()),
            _ => (offset, format!("not JSON: {cause}")),
        };
        Self::error(code, Location::of_file(file).within(text, offset), message)
    }
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;
    use serde_json::Value;

    use super::*;

    #[test]
    fn the_usual_slips_are_named_where_they_are_however_the_text_is_read() {
        let cases = [
            ("{\"é\": 1,\n}", "<api>:1:8 not JSON: a trailing comma; remove it"),
            ("[1,\n 2, ]", "<api>:2:3 not JSON: a trailing comma; remove it"),
            ("[1, // one\n2]", "<api>:1:5 not JSON: a comment; remove it"),
            ("[1 2]", "<api>:1:4 not JSON: expected `,` or `]`"),
            ("", "<api>:1:1 not JSON: EOF while parsing a value"),
        ];
        for (text, expected) in cases {
            for error in [serde_json::from_str::<Value>(text).err(), serde_json::from_str::<IgnoredAny>(text).err()] {
                let fault = Diagnostic::of_json("bad", ProjectPath::NONE, text, &error.unwrap());
                assert_eq!(format!("{} {}", fault.location, fault.message), expected);
            }
        }
    }
}
