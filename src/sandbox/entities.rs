//! What Telegram makes tappable in plain text: commands, mentions, tags and links.

use super::html;

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// How many bytes at the start are Latin letters, digits and underscores.
fn name_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

/// The `bot_command` entity with which the text begins, if any. It ends at any punctuation, and not only at a space.
pub fn command(text: &str) -> Option<&str> {
    let mut end =
        1 + Some(name_length(text.strip_prefix('/')?)).filter(|n| (1..=64).contains(n))?;
    if let Some(bot) = text[end..].strip_prefix('@') {
        end += 1 + Some(name_length(bot)).filter(|length| (3..=32).contains(length))?;
    }
    (!text[end..].starts_with(|next| is_word(next) || "/<>".contains(next))).then(|| &text[..end])
}

fn mention_or_tag(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['@', '#', '$'])?;
    let length = rest.find(|character| !is_word(character)).unwrap_or(rest.len());
    (length >= 2).then(|| &text[..=length])
}

/// Telegram knows each top-level domain. Here any two letters or more will do.
fn link(text: &str) -> Option<&str> {
    let end = text.find(|character| !is_word(character) && !".-".contains(character));
    let host = text[..end.unwrap_or(text.len())].trim_end_matches('.');
    let (name, domain) = host.rsplit_once('.')?;
    let is_domain = domain.chars().count() >= 2 && domain.chars().all(char::is_alphabetic);
    (is_domain && name.starts_with(is_word)).then_some(host)
}

/// The parts of a message that act when they are tapped. Code has none, and is copied instead.
pub fn tappable_parts(markup: &str) -> Vec<String> {
    let mut outside = markup.to_owned();
    for (open, close) in [("<code>", "</code>"), ("<pre>", "</pre>")] {
        while let Some((start, end)) = outside.find(open).zip(outside.find(close)) {
            outside.replace_range(start..end + close.len(), " ");
        }
    }
    let (text, mut parts, mut next) = (html::parse(&outside).unwrap_or_default(), Vec::new(), 0);
    for (start, _) in text.char_indices() {
        let rest = &text[start..];
        if start >= next
            && !text[..start].ends_with(|before| is_word(before) || before == '/')
            && let Some(part) = command(rest).or(mention_or_tag(rest)).or(link(rest))
        {
            parts.push(part.to_owned());
            next = start + part.len();
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_ends_at_the_first_punctuation() {
        let texts = ["/help?", "/new@some_bot, 4", "/new 4", "/new/4", "/новая", "new"];
        assert_eq!(
            texts.map(command),
            [Some("/help"), Some("/new@some_bot"), Some("/new"), None, None, None]
        );
    }

    #[test]
    fn plain_text_is_made_tappable_and_code_is_not() {
        let markup =
            "<b>@anya</b>: /new 4, example.com, #tag. 1/2. <code>/stop now</code> @\u{2060}vera";
        assert_eq!(tappable_parts(markup), ["@anya", "/new", "example.com", "#tag"]);
    }
}
