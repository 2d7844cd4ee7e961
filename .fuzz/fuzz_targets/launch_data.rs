//! Nothing unsigned is taken. The same fields are then signed, so that the code behind the check runs too.

#![no_main]

use std::collections::BTreeMap;

use alenkin::testing::{TOKEN, parsers::Verifier};
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use sha2::Sha256;

fn sign(key: &[u8], text: &str) -> Vec<u8> {
    Hmac::<Sha256>::new_from_slice(key).unwrap().chain_update(text).finalize().into_bytes().to_vec()
}

libfuzzer_sys::fuzz_target!(|data: &str| {
    let (verifier, now) = (Verifier::new(TOKEN), Timestamp::UNIX_EPOCH);
    assert!(verifier.verify(data, now).is_none());

    let fields: BTreeMap<_, _> = url::form_urlencoded::parse(data.as_bytes()).collect();
    let lines: Vec<_> = fields.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let hash = hex::encode(sign(&sign(b"WebAppData", TOKEN), &lines.join("\n")));
    if let Some(user) = verifier.verify(&format!("{data}&hash={hash}"), now) {
        assert!(user.id > 0 && fields["user"].contains(&user.id.to_string()));
        assert!((-48 * 3600..=300).contains(&fields["auth_date"].parse::<i64>().unwrap()));
    }
});
