//! A language's messages as JSON, for the page to fill in.
//!
//! A message is a list of parts. A part is a text, `{"argument": name}`, or
//! `{"select": name, "variants": {key: parts}, "other": parts}`.

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Message, Pattern, PatternElement, Variant, VariantKey,
};
use serde_json::{Map, Value, json};

use super::source;
use crate::table::Language;

pub fn catalog(language: Language) -> Map<String, Value> {
    let resource = fluent_syntax::parser::parse_runtime(source(language)).expect("a locale parses");
    let message = |entry| match entry {
        Entry::Message(Message::<&str> { id, value: Some(pattern), .. }) => {
            Some((id.name.to_owned(), parts(&pattern)))
        }
        _ => None,
    };
    resource.body.into_iter().filter_map(message).collect()
}

fn parts(pattern: &Pattern<&str>) -> Value {
    use {Expression::*, InlineExpression::*};
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value }
        | PatternElement::Placeable { expression: Inline(StringLiteral { value }) } => json!(value),
        PatternElement::Placeable { expression: Inline(VariableReference { id }) } => {
            json!({ "argument": id.name })
        }
        PatternElement::Placeable {
            expression: Select { selector: VariableReference { id }, variants },
        } => {
            let other = variants.iter().find(|one| one.default).map(|one| parts(&one.value));
            json!({ "select": id.name, "variants": Map::from_iter(variants.iter().map(variant)), "other": other })
        }
        // The locales are part of the binary, so a test meets this before any player does.
        other => panic!("a locale may use only text, arguments and selectors, not {other:?}"),
    };
    pattern.elements.iter().map(part).collect()
}

fn variant(Variant { key, value, .. }: &Variant<&str>) -> (String, Value) {
    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = key;
    (key.to_string(), parts(value))
}
