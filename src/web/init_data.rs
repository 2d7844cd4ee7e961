//! Checks the launch data that Telegram signs for a Mini App.

use std::collections::BTreeMap;

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use serde::Deserialize;
use sha2::Sha256;

/// Telegram signs once, at the launch, and has been seen to reuse data that is a day old.
const OLDEST_SECONDS: i64 = 48 * 3600;
/// How far Telegram's clock may be ahead of this one.
const AHEAD_SECONDS: i64 = 300;

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct User {
    pub id: i64,
    pub first_name: String,
    pub language_code: Option<String>,
}

/// Not `Debug`: its key is as good as the token.
pub struct Verifier(Hmac<Sha256>);

fn keyed(key: &[u8]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

impl Verifier {
    pub fn new(token: &str) -> Self {
        Self(keyed(&keyed(b"WebAppData").chain_update(token).finalize().into_bytes()))
    }

    /// The user, if Telegram has signed this data for this bot, and recently enough.
    pub fn verify(&self, init_data: &str, now: Timestamp) -> Option<User> {
        let mut fields = BTreeMap::new();
        for (key, value) in url::form_urlencoded::parse(init_data.as_bytes()) {
            if fields.insert(key, value).is_some() {
                return None;
            }
        }
        let hash = hex::decode(&*fields.remove("hash")?).ok()?;
        let lines: Vec<_> = fields.iter().map(|(key, value)| format!("{key}={value}")).collect();
        self.0.clone().chain_update(lines.join("\n")).verify_slice(&hash).ok()?;
        let age = now.as_second().checked_sub(fields.get("auth_date")?.parse().ok()?)?;
        let user: User = serde_json::from_str(fields.get("user")?).ok()?;
        ((-AHEAD_SECONDS..=OLDEST_SECONDS).contains(&age) && user.id > 0).then_some(user)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIGNED_AT: i64 = 1_798_500_000;
    const SIGNED: &str = "user=%7B%22id%22%3A5000000042%2C%22first_name%22%3A%22%D0%90%D0%BD%D1%8F%20%2B%20%D0%91%5C%2F%D0%9A%22%2C%22allows_write_to_pm%22%3Atrue%7D&chat_type=group&start_param=t_7-x&auth_date=1798500000&signature=c2ln-_0&hash=930065a5119afb16ca381b2715f395ac818aa7c404913e856d961d735228c9e5";

    fn verify(token: &str, data: &str, age: i64) -> Option<User> {
        Verifier::new(token).verify(data, Timestamp::from_second(SIGNED_AT + age).unwrap())
    }

    #[test]
    fn signed_data_names_its_user_for_two_days() {
        let user =
            || User { id: 5_000_000_042, first_name: "Аня + Б/К".into(), language_code: None };
        for age in [-300, 0, 48 * 3600] {
            assert_eq!(verify("42:TEST", SIGNED, age), Some(user()));
        }
        assert_eq!(verify("42:TEST", &SIGNED.replace("%20", "+"), 0), Some(user()));
        for age in [-301, 48 * 3600 + 1] {
            assert_eq!(verify("42:TEST", SIGNED, age), None);
        }
    }

    #[test]
    fn any_change_spoils_the_signature() {
        assert_eq!(verify("42:OTHER", SIGNED, 0), None);
        let changed = [
            SIGNED.replace("5000000042", "5000000043"),
            SIGNED.replace("&signature=c2ln-_0", ""),
            SIGNED.replace("&hash=", "&unsigned="),
            format!("{SIGNED}&more=1"),
            format!("chat_type=sender&{SIGNED}"),
            SIGNED[..SIGNED.len() - 2].to_owned(),
            String::new(),
        ];
        for data in changed {
            assert_eq!(verify("42:TEST", &data, 0), None, "{data}");
        }
    }
}
