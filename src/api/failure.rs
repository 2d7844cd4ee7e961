//! The one place that sorts the Bot API's errors by what should be done about them.

use std::{error::Error, time::Duration};

use teloxide::{ApiError, RequestError};

/// Why a call failed. Its text holds neither the token nor a message's content.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("Telegram asks for a pause of {} s", .0.as_secs())]
    Flood(Duration),
    #[error("the edit changes nothing")]
    Unchanged,
    #[error("the message is gone, or cannot be edited")]
    MessageGone,
    /// The bot may not write to this chat.
    #[error("{0}")]
    Unreachable(String),
    #[error("Telegram refuses the token")]
    BadToken,
    /// The same call would fail again.
    #[error("{0}")]
    Rejected(String),
    /// The call may work later, and may even have worked.
    #[error("{0}")]
    Transient(String),
}

impl From<RequestError> for Failure {
    fn from(error: RequestError) -> Self {
        match error {
            RequestError::RetryAfter(wait) => Self::Flood(wait.duration()),
            RequestError::Api(ApiError::InvalidToken) => Self::BadToken,
            RequestError::Api(ApiError::Unknown(description)) => classify(description),
            RequestError::Api(known) => classify(known.to_string()),
            RequestError::MigrateToChatId(_) => {
                Self::Rejected("the group is now a supergroup".into())
            }
            // The error's own text quotes the body, which may echo a hand.
            RequestError::InvalidJson { .. } => {
                Self::Transient("the answer is not the Bot API's".into())
            }
            RequestError::Network(error) => Self::Transient(root_cause(&*error)),
            RequestError::Io(error) => Self::Transient(error.to_string()),
        }
    }
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// Goes by the description, because several of teloxide's variants hold outdated strings.
fn classify(description: String) -> Failure {
    let text = description.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    if says(&["message is not modified"]) {
        Failure::Unchanged
    } else if says(&["message to edit not found", "message_id_invalid", "message can't be edited"])
    {
        Failure::MessageGone
    } else if says(&[
        "forbidden",
        "chat not found",
        "not enough rights",
        "no write access",
        "can't initiate",
    ]) {
        Failure::Unreachable(description)
    } else if says(&["unauthorized"]) {
        Failure::BadToken
    } else if says(&["bad request", "not found", "too large"]) {
        Failure::Rejected(description)
    } else {
        Failure::Transient(description)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(description: &str) -> Failure {
        RequestError::Api(serde_json::from_value(description.into()).unwrap()).into()
    }

    #[test]
    fn telegrams_descriptions_are_sorted_by_what_to_do() {
        for text in [
            "Forbidden: bot can't initiate conversation with a user",
            "Forbidden: bot was blocked by the user",
            "Forbidden: user is deactivated",
            "Forbidden: bot was kicked from the group chat",
            "Forbidden: bot was kicked from the supergroup chat",
            "Bad Request: chat not found",
            "Bad Request: not enough rights to send text messages to the chat",
            "Bad Request: CHAT_WRITE_FORBIDDEN",
        ] {
            assert_eq!(failure(text), Failure::Unreachable(text.into()));
        }
        for text in [
            "Bad Request: message to edit not found",
            "Bad Request: MESSAGE_ID_INVALID",
            "Bad Request: message can't be edited",
        ] {
            assert_eq!(failure(text), Failure::MessageGone);
        }
        for text in ["Unauthorized", "Not Found", "Unauthorized: invalid token specified"] {
            assert_eq!(failure(text), Failure::BadToken);
        }
        for text in ["Bad Request: message is too long", "Not Found: method not found"] {
            assert_eq!(failure(text), Failure::Rejected(text.into()));
        }
        for text in ["Internal Server Error: restart", "Bad Gateway"] {
            assert_eq!(failure(text), Failure::Transient(text.into()));
        }
    }

    #[test]
    fn a_body_that_cannot_be_read_is_not_quoted() {
        let source = serde_json::from_str::<u8>("\"A♠️\"").unwrap_err().into();
        let failure = Failure::from(RequestError::InvalidJson { source, raw: "A♠️".into() });
        assert!(!format!("{failure} {failure:?}").contains('♠'));
    }
}
