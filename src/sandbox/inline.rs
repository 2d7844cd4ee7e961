//! Inline mode: queries, their answers, and the messages that people post from them.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    methods::{LONGEST_TEXT, Result, number, read_buttons, read_markup, require},
    refusal::Refusal,
    world::{Message, World},
};

const ANSWERABLE_FOR: Duration = Duration::from_secs(10);
const MOST_RESULTS: usize = 50;

pub(super) struct InlineQuery {
    from: i64,
    at: Duration,
    /// The parameters of the bot's answer.
    answer: Option<Value>,
}

/// What Telegram shows someone who has typed the bot's name.
#[derive(Debug, PartialEq, Eq)]
pub struct InlineResults {
    pub titles: Vec<String>,
    /// The payload of the button above them, which leads to the bot's chat.
    pub start_parameter: Option<String>,
    /// Whether Telegram may show the same answer to other people.
    pub is_shared: bool,
}

impl World {
    /// A person types the bot's name and this text. Returns the query's number.
    pub fn query_inline(&mut self, person: i64, text: &str) -> usize {
        let query = self.inline_queries.len();
        self.inline_queries.push(InlineQuery {
            from: person,
            at: self.clock.uptime(),
            answer: None,
        });
        if self.has_inline_mode {
            let from = self.user_json(person);
            let update =
                json!({ "id": query.to_string(), "from": from, "query": text, "offset": "" });
            self.push_update("inline_query", update);
        }
        query
    }

    pub fn inline_results(&self, query: usize) -> Option<InlineResults> {
        let answer = self.inline_queries[query].answer.as_ref()?;
        let titles = answer["results"].as_array()?.iter().filter_map(|one| one["title"].as_str());
        Some(InlineResults {
            titles: titles.map(Into::into).collect(),
            start_parameter: answer["button"]["start_parameter"].as_str().map(Into::into),
            is_shared: answer["is_personal"] != true && answer["cache_time"] != 0,
        })
    }

    /// The person posts a query's first result in a chat, of which the bot learns nothing. Returns
    /// the message's id there.
    pub fn post_inline(&mut self, query: usize, chat: i64) -> Option<i32> {
        let InlineQuery { from, answer, .. } = &self.inline_queries[query];
        let content = self.read_result(answer.as_ref()?["results"].get(0)?).ok()?;
        let message = self.append(Message { chat, from: Some(*from), is_inline: true, ..content });
        Some(message.id)
    }

    pub(super) fn answer_query(&mut self, params: &Value) -> Result<()> {
        let now = self.clock.uptime();
        let is_open = |&query: &usize| {
            let found = self.inline_queries.get(query);
            found.is_some_and(|query| query.answer.is_none() && now < query.at + ANSWERABLE_FOR)
        };
        let query = number(&params["inline_query_id"]).map(|query| query as usize).filter(is_open);
        let query = query.ok_or(Refusal::bad_request(
            "query is too old and response timeout expired or query ID is invalid",
        ))?;
        let results = params["results"].as_array().filter(|all| all.len() <= MOST_RESULTS);
        for result in results.ok_or(Refusal::bad_request("RESULTS_TOO_MUCH"))? {
            self.read_result(result)?;
        }
        self.inline_queries[query].answer = Some(params.clone());
        Ok(())
    }

    pub(super) fn edit_inline(&mut self, params: &Value) -> Result<()> {
        let id = params["inline_message_id"].as_str().and_then(|id| id.split_once('/'));
        let old = id.and_then(|(chat, id)| {
            self.chats.get(&chat.parse().ok()?)?.messages.get(&id.parse().ok()?).cloned()
        });
        let old =
            old.filter(|old| old.is_inline).ok_or(Refusal::bad_request("MESSAGE_ID_INVALID"))?;
        let Message { markup, text, buttons, .. } = self.read_inline(params, "text", params)?;
        let new = Message { markup, text, buttons, ..old.clone() };
        require(new != old, "message is not modified")?;
        self.chat(new.chat).messages.insert(new.id, new);
        Ok(())
    }

    fn read_result(&self, result: &Value) -> Result<Message> {
        require(result["type"] == "article" && result["title"].is_string(), "RESULT_TYPE_INVALID")?;
        let id = result["id"].as_str().unwrap_or_default();
        require((1..=64).contains(&id.len()), "RESULT_ID_INVALID")?;
        self.read_inline(&result["input_message_content"], "message_text", result)
    }

    fn read_inline(&self, content: &Value, field: &str, keyboard: &Value) -> Result<Message> {
        let (markup, text) = read_markup(content, field, LONGEST_TEXT, "MESSAGE_TOO_LONG")?;
        require(!text.is_empty(), "MESSAGE_EMPTY")?;
        Ok(Message {
            markup,
            text,
            buttons: read_buttons(self, false, keyboard)?,
            ..Message::default()
        })
    }
}

/// What the bot knows an inline message by. To the bot it is an opaque string.
pub(super) fn inline_id(message: &Message) -> String {
    format!("{}/{}", message.chat, message.id)
}
