//! Telegram's HTML: a few tags, properly nested, and four named entities.

const TAGS: [&str; 17] = [
    "b",
    "strong",
    "i",
    "em",
    "u",
    "ins",
    "s",
    "strike",
    "del",
    "a",
    "code",
    "pre",
    "blockquote",
    "tg-spoiler",
    "tg-emoji",
    "tg-time",
    "span",
];

/// The text that a reader sees, or the detail of the "can't parse entities" error.
pub fn parse(markup: &str) -> Result<String, String> {
    let mut text = String::new();
    let mut open = Vec::new();
    let mut rest = markup;
    while let Some(start) = rest.find(['<', '&']) {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        if rest.starts_with('&') {
            let (character, length) = entity(rest).unwrap_or(('&', 1));
            text.push(character);
            rest = &rest[length..];
            continue;
        }
        let offset = markup.len() - rest.len();
        let (tag, after) = rest[1..]
            .split_once('>')
            .ok_or(format!("Unclosed start tag at byte offset {offset}"))?;
        check_tag(tag, offset, &mut open)?;
        rest = after;
    }
    match open.pop() {
        Some(name) => Err(format!("Can't find end tag corresponding to start tag \"{name}\"")),
        None => Ok(text + rest),
    }
}

fn check_tag(tag: &str, offset: usize, open: &mut Vec<String>) -> Result<(), String> {
    let name = |tag: &str| tag.split(char::is_whitespace).next().unwrap_or_default().to_lowercase();
    if let Some(found) = tag.strip_prefix('/').map(name) {
        return match open.pop() {
            None => Err(format!("Unexpected end tag at byte offset {offset}")),
            Some(expected) if expected == found => Ok(()),
            Some(expected) => Err(format!(
                "Unmatched end tag at byte offset {offset}, expected \"</{expected}>\", found \"</{found}>\""
            )),
        };
    }
    let name = name(tag);
    if !TAGS.contains(&name.as_str()) {
        return Err(format!("Unsupported start tag \"{name}\" at byte offset {offset}"));
    }
    if name == "span" && !tag.contains("tg-spoiler") {
        return Err(format!("Tag \"span\" must have class \"tg-spoiler\" at byte offset {offset}"));
    }
    open.push(name);
    Ok(())
}

/// The character that an entity at the start of the text stands for, and the entity's length.
fn entity(text: &str) -> Option<(char, usize)> {
    let (name, _) = text[1..].split_once(';')?;
    let character = match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })?,
    };
    Some((character, name.len() + 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_go_and_entities_are_read() {
        let markup =
            "<blockquote expandable><b>&lt;Аня&gt;</b> &amp;&#33;&#x21; &nbsp;</blockquote>.";
        assert_eq!(parse(markup).unwrap(), "<Аня> &!! &nbsp;.");
    }

    #[test]
    fn unknown_unclosed_and_crossed_tags_are_refused() {
        for (markup, detail) in [
            ("a<br>b", "Unsupported start tag \"br\" at byte offset 1"),
            ("1 < 2", "Unclosed start tag"),
            ("<b>_x", "Can't find end tag"),
            ("<b><i>x</b></i>", "Unmatched end tag"),
            ("x</b>", "Unexpected end tag"),
            ("<span>x</span>", "must have class"),
        ] {
            assert!(parse(markup).unwrap_err().contains(detail), "{markup}");
        }
    }
}
