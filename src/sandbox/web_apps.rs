//! Mini Apps: the buttons that open one, and the launch data that a client hands it.

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use url::{Url, form_urlencoded::Serializer};

use super::{
    methods::require,
    refusal::Refusal,
    world::{TOKEN, World},
};

fn sign(key: &[u8], text: &str) -> Vec<u8> {
    let mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    mac.chain_update(text).finalize().into_bytes().to_vec()
}

impl World {
    /// The signed data with which this person's client would launch the bot's Mini App now.
    pub fn init_data(&self, person: i64, start_param: Option<&str>) -> String {
        let user = &self.users[&person];
        let mut json = json!({ "id": person, "first_name": user.name });
        if let Some(language) = &user.language {
            json["language_code"] = language.as_str().into();
        }
        if self.chats.get(&person).is_some_and(|chat| chat.status.is_member()) {
            json["allows_write_to_pm"] = true.into();
        }
        // In the order of their keys. Telegram's JSON escapes a slash.
        let mut fields = vec![("auth_date", self.clock.now().as_second().to_string())];
        fields.push(("signature", "c2FuZGJveA".into()));
        fields.extend(start_param.map(|param| ("start_param", param.into())));
        fields.push(("user", json.to_string().replace('/', "\\/")));
        let lines: Vec<_> = fields.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let hash = hex::encode(sign(&sign(b"WebAppData", TOKEN), &lines.join("\n")));
        Serializer::new(String::new()).extend_pairs(fields).append_pair("hash", &hash).finish()
    }

    /// The address of a button's `web_app`. `place` names the button in a refusal.
    pub(super) fn read_web_app(&self, web_app: &Value, place: &str) -> Result<String, Refusal> {
        let text = web_app["url"].as_str().unwrap_or_default();
        let invalid = |why| format!("{place} Web App URL '{text}' is invalid: {why}");
        let url =
            Url::parse(text).ok().filter(|url| url.host_str().is_some_and(|h| h.contains('.')));
        let url = url.ok_or(Refusal::bad_request(&invalid("Wrong HTTP URL")))?;
        require(
            url.scheme() == "https" || self.is_test_server,
            &invalid("Only HTTPS links are allowed"),
        )?;
        Ok(text.into())
    }

    pub(super) fn set_menu_button(&mut self, params: &Value) -> Result<(), Refusal> {
        let button = &params["menu_button"];
        if button["type"] == "web_app" {
            self.read_web_app(&button["web_app"], "menu button")?;
            self.menu_button = button.clone();
        } else {
            self.menu_button = json!({ "type": "commands" });
        }
        Ok(())
    }
}
