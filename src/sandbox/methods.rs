//! The Bot API's methods, polling aside, with the checks that Telegram makes.

use std::time::Duration;

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::{
    admin::LOWEST_GROUP_ID,
    html,
    network::NetworkConditions,
    objects::merged,
    refusal::Refusal,
    uploads,
    world::{BotStatus, Button, Call, Message, TapAnswer, World},
};

pub(super) type Result<T = Value> = std::result::Result<T, Refusal>;

const TEXT: &str = "text messages";
pub const LONGEST_TEXT: usize = 4096;
const LONGEST_CAPTION: usize = 1024;
const LONGEST_MARKUP_BYTES: usize = 32_768;
const LONGEST_TOAST: usize = 200;
const DELETABLE_FOR_SECONDS: i64 = 48 * 3600;
pub const ANSWERABLE_FOR: Duration = Duration::from_secs(15);

/// A form sends every value as a string.
pub fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())
}

pub(super) fn require(holds: bool, detail: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Refusal::bad_request(detail)) }
}

fn length(value: &Value) -> usize {
    value.as_str().unwrap_or_default().chars().count()
}

impl World {
    pub(super) fn call(
        &mut self,
        method: &str,
        parameters: Value,
        network: NetworkConditions,
    ) -> Result {
        let result = self.perform(method, &parameters);
        let refusal = result.as_ref().err().map(|refusal| refusal.description.clone());
        let message = result.as_ref().ok().and_then(|written| {
            self.find_message(written["chat"]["id"].as_i64()?, written).cloned()
        });
        self.calls.push(Call {
            method: method.into(),
            parameters,
            at: self.clock.uptime(),
            network,
            refusal,
            message,
        });
        result
    }

    fn perform(&mut self, method: &str, params: &Value) -> Result {
        let done = |()| json!(true);
        match method {
            "getme" => Ok(merged(
                self.bot_json(),
                json!({
                    "can_join_groups": true,
                    "can_read_all_group_messages": false,
                    "supports_inline_queries": self.has_inline_mode,
                    "can_connect_to_business": false,
                    "has_main_web_app": self.has_main_web_app,
                }),
            )),
            "deletewebhook" => {
                self.webhook = None;
                Ok(json!(true))
            }
            "setwebhook" => self.set_webhook(params).map(done),
            "getwebhookinfo" => Ok(self.webhook_info()),
            "sendmessage" => self.send(params, TEXT, Message::default()),
            "senddocument" => {
                let file = Some(uploads::document(params)?);
                self.send(params, "documents", Message { file, ..Message::default() })
            }
            "sendphoto" => {
                let photo = Some(uploads::photo(params)?);
                self.send(params, "photos", Message { photo, ..Message::default() })
            }
            "editmessagetext" if params.get("inline_message_id").is_some() => {
                self.edit_inline(params).map(done)
            }
            "answerinlinequery" => self.answer_query(params).map(done),
            "editmessagetext" => self.edit(params),
            "deletemessage" => self.delete_message(params).map(done),
            "pinchatmessage" => self.pin(params, true).map(done),
            "unpinchatmessage" => self.pin(params, false).map(done),
            "answercallbackquery" => self.answer_tap(params).map(done),
            "getchatadministrators" => self.admins(params),
            "getchat" => self.chat_info(params),
            "getchatmember" => self.member(params),
            "setmycommands" => self.set_menu(params).map(done),
            "setchatmenubutton" => self.set_menu_button(params).map(done),
            "getchatmenubutton" => Ok(self.menu_button.clone()),
            "setmydescription" => {
                require(length(&params["description"]) <= 512, "BOT_DESC_INVALID").map(done)
            }
            "setmyshortdescription" => {
                require(length(&params["short_description"]) <= 120, "BOT_SHARETEXT_INVALID")
                    .map(done)
            }
            _ => Err(Refusal::new(StatusCode::NOT_FOUND, "method not found")),
        }
    }

    /// The chat of a call, if the bot has access to it.
    fn accessible_chat(&self, params: &Value) -> Result<i64> {
        let id = number(&params["chat_id"]).ok_or(Refusal::bad_request("chat_id is empty"))?;
        let chat = self.chats.get(&id).ok_or(Refusal::bad_request("chat not found"))?;
        let kind = if id > LOWEST_GROUP_ID { "group" } else { "supergroup" };
        let reason = match (chat.status, &chat.title) {
            _ if chat.deactivated => "user is deactivated",
            (BotStatus::Kicked, None) => "bot was blocked by the user",
            (BotStatus::Outside, None) => "bot can't initiate conversation with a user",
            (BotStatus::Kicked, _) => &format!("bot was kicked from the {kind} chat"),
            (BotStatus::Outside, _) => &format!("bot is not a member of the {kind} chat"),
            (BotStatus::Member | BotStatus::Muted, _) => return Ok(id),
        };
        Err(Refusal::forbidden(reason))
    }

    /// As [`World::accessible_chat`], for the calls that fail once a group has been upgraded. Edits do not.
    pub(super) fn current_chat(&self, params: &Value) -> Result<i64> {
        let id = self.accessible_chat(params)?;
        self.chats[&id].upgraded_to.map_or(Ok(id), |new| Err(Refusal::upgraded(new)))
    }

    fn check_writing(&mut self, chat: i64, kind: &str) -> Result<()> {
        let is_muted = self.chats[&chat].status == BotStatus::Muted || self.chats[&chat].all_muted;
        let is_barred = is_muted || (kind != TEXT && self.chats[&chat].text_only);
        require(!is_barred, &format!("not enough rights to send {kind} to the chat"))?;
        if let Some(detail) = &self.chats[&chat].refusal {
            return Err(Refusal::bad_request(detail));
        }
        self.check_flood_limits(chat)
    }

    fn find_message(&self, chat: i64, params: &Value) -> Option<&Message> {
        self.chats[&chat].messages.get(&number(&params["message_id"])?.try_into().ok()?)
    }

    /// `upload` holds the message's file or photo, if it has one.
    fn send(&mut self, params: &Value, kind: &str, upload: Message) -> Result {
        let chat = self.current_chat(params)?;
        self.check_writing(chat, kind)?;
        let (markup, text) = match kind {
            TEXT => read_text(params, "message is too long")?,
            _ => read_markup(params, "caption", LONGEST_CAPTION, "message caption is too long")?,
        };
        let topic = number(&params["message_thread_id"]).and_then(|topic| topic.try_into().ok());
        let is_known = |topic| self.messages(chat).any(|message| message.topic == Some(topic));
        require(topic.is_none_or(is_known), "message thread not found")?;
        require(!self.chats[&chat].closed_topics.contains(&topic), "TOPIC_CLOSED")?;
        let (buttons, silent) = (
            read_buttons(self, self.chats[&chat].title.is_none(), params)?,
            params["disable_notification"] == true,
        );
        require(
            !self.chats[&chat].is_direct_messages,
            "channel direct messages topic must be specified",
        )?;
        let reply = &params["reply_parameters"];
        let reply_to = self.find_message(chat, reply).map(|replied| replied.id);
        let may_go =
            reply.is_null() || reply_to.is_some() || reply["allow_sending_without_reply"] == true;
        require(may_go, "message to be replied not found")?;
        let message = Message { chat, topic, reply_to, text, markup, buttons, silent, ..upload };
        let message = self.append(message);
        Ok(self.message_json(&message))
    }

    fn edit(&mut self, params: &Value) -> Result {
        let chat = self.accessible_chat(params)?;
        self.check_writing(chat, TEXT)?;
        let old = self
            .find_message(chat, params)
            .ok_or(Refusal::bad_request("message to edit not found"))?;
        let is_editable = old.from.is_none() && !self.chats[&chat].frozen.contains(&old.id);
        require(is_editable, "message can't be edited")?;
        require(
            old.file.is_none() && old.photo.is_none(),
            "there is no text in the message to edit",
        )?;
        let (markup, text) = read_text(params, "MESSAGE_TOO_LONG")?;
        let new = Message {
            markup,
            text,
            buttons: read_buttons(self, self.chats[&chat].title.is_none(), params)?,
            ..old.clone()
        };
        require(
            new != *old,
            "message is not modified: specified new message content and reply markup are exactly the same \
             as a current content and reply markup of the message",
        )?;
        let answer = self.message_json(&new);
        self.chat(chat).messages.insert(new.id, new);
        Ok(answer)
    }

    fn delete_message(&mut self, params: &Value) -> Result<()> {
        let chat = self.current_chat(params)?;
        let message = self
            .find_message(chat, params)
            .ok_or(Refusal::bad_request("message to delete not found"))?;
        let is_private = self.chats[&chat].title.is_none();
        let is_recent = self.clock.now().as_second() - message.date < DELETABLE_FOR_SECONDS;
        let detail = if is_private {
            "message can't be deleted for everyone"
        } else {
            "message can't be deleted"
        };
        require(is_recent && (is_private || message.from.is_none()), detail)?;
        self.delete(chat, message.id);
        Ok(())
    }

    /// Whether a pin counts towards the flood limit is unconfirmed, so here it does.
    fn pin(&mut self, params: &Value, pinned: bool) -> Result<()> {
        let chat = self.current_chat(params)?;
        let may_pin = self.chats[&chat].may_pin || self.chats[&chat].title.is_none();
        require(may_pin, "not enough rights to manage pinned messages in the chat")?;
        let missing =
            if pinned { "message to pin not found" } else { "message to unpin not found" };
        let id = self.find_message(chat, params).ok_or(Refusal::bad_request(missing))?.id;
        self.check_flood_limits(chat)?;
        self.chat(chat).pinned.retain(|&other| other != id);
        self.chat(chat).pinned.extend(pinned.then_some(id));
        Ok(())
    }

    fn answer_tap(&mut self, params: &Value) -> Result<()> {
        let tap =
            number(&params["callback_query_id"]).and_then(|tap| self.taps.get_mut(tap as usize));
        let now = self.clock.uptime();
        let unanswered = tap
            .filter(|tap| tap.answer.is_none() && now < tap.at + ANSWERABLE_FOR)
            .ok_or(Refusal::bad_request(
                "query is too old and response timeout expired or query ID is invalid",
            ))?;
        require(length(&params["text"]) <= LONGEST_TOAST, "MESSAGE_TOO_LONG")?;
        let (text, url) = (params["text"].as_str(), params["url"].as_str());
        let own_link = format!("https://t.me/{}?start=", self.bot_name);
        require(url.is_none_or(|url| url.starts_with(&own_link)), "URL_INVALID")?;
        unanswered.answer = Some(TapAnswer {
            text: text.map(Into::into),
            url: url.map(Into::into),
            alert: params["show_alert"] == true,
        });
        Ok(())
    }

    fn set_menu(&mut self, params: &Value) -> Result<()> {
        check_commands(&params["commands"])?;
        let word = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let audience = (word(&params["scope"]["type"]), word(&params["language_code"]));
        self.menus.insert(audience, params["commands"].clone());
        Ok(())
    }
}

/// A field as it was sent, and as a reader sees it.
pub(super) fn read_markup(
    params: &Value,
    field: &str,
    longest: usize,
    too_long: &str,
) -> Result<(String, String)> {
    let markup = params[field].as_str().unwrap_or_default();
    require(markup.len() <= LONGEST_MARKUP_BYTES, too_long)?;
    let text = match params["parse_mode"].as_str() {
        None => markup.to_owned(),
        Some(mode) => {
            require(mode.eq_ignore_ascii_case("html"), "unsupported parse_mode")?;
            html::parse(markup).map_err(|detail| {
                Refusal::bad_request(&format!("can't parse entities: {detail}"))
            })?
        }
    };
    require(text.trim().chars().count() <= longest, too_long)?;
    Ok((markup.to_owned(), text.trim().to_owned()))
}

fn read_text(params: &Value, too_long: &str) -> Result<(String, String)> {
    let (markup, text) = read_markup(params, "text", LONGEST_TEXT, too_long)?;
    require(!text.is_empty(), "message text is empty")?;
    Ok((markup, text))
}

/// Holds a keyboard to the smaller of the reported limits: 8 buttons across and 100 in all.
pub(super) fn read_buttons(
    world: &World,
    is_private: bool,
    params: &Value,
) -> Result<Vec<Vec<Button>>> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let button = |button: Value| {
        let field = |name: &str| button[name].as_str().map(str::to_owned);
        let (label, data, url) =
            (field("text").unwrap_or_default(), field("callback_data"), field("url"));
        let web_app = button.get("web_app");
        let web_app =
            web_app.map(|app| world.read_web_app(app, "inline keyboard button")).transpose()?;
        require(web_app.is_none() || is_private, "BUTTON_TYPE_INVALID")?;
        require(
            data.is_some() || url.is_some() || web_app.is_some(),
            "text buttons are unallowed in the inline keyboard",
        )?;
        require(
            data.as_ref().is_none_or(|data| (1..=64).contains(&data.len())),
            "BUTTON_DATA_INVALID",
        )?;
        Ok(Button { label, data, url, web_app })
    };
    let mut rows = Vec::new();
    for row in list(&params["reply_markup"]["inline_keyboard"]) {
        let mut row = list(&row).into_iter().map(button).collect::<Result<Vec<_>>>()?;
        row.retain(|button| !button.label.is_empty());
        rows.push(row);
    }
    let fits = rows.iter().all(|row| row.len() <= 8) && rows.iter().flatten().count() <= 100;
    require(fits, "reply markup is too long")?;
    Ok(rows)
}

fn check_commands(commands: &Value) -> Result<()> {
    let commands =
        commands.as_array().ok_or(Refusal::bad_request("can't parse commands JSON object"))?;
    require(commands.len() <= 100, "BOT_COMMANDS_TOO_MUCH")?;
    commands.iter().try_for_each(|command| {
        let name = command["command"].as_str().unwrap_or_default();
        let is_plain =
            name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        require(is_plain && (1..=32).contains(&name.len()), "BOT_COMMAND_INVALID")?;
        require(
            (1..=256).contains(&length(&command["description"])),
            "BOT_COMMAND_DESCRIPTION_INVALID",
        )
    })
}
