//! Keeps each screen's message up to date: by an edit if it can, else by a new message.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use parking_lot::Mutex;

use super::sender::{Call, SendError, Sender};
use crate::{
    service::{Posted, Receipt, Slot},
    table::TableId,
    telegram::{
        client::{ApiError, Recipient},
        render::Drawn,
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShowMode {
    IfChanged,
    EvenUnchanged,
    Resend,
    ResendSilently,
}

impl ShowMode {
    pub fn is_resend(self) -> bool {
        matches!(self, Self::Resend | Self::ResendSilently)
    }
}

/// What a slot's message is known to show.
#[derive(Clone, Copy)]
struct Shown {
    posted: Option<Posted>,
    digest: Option<u64>,
    editable: bool,
    /// Whether `posted` is in the database. It is not while a new message is replacing the old one.
    stored: bool,
}

/// What the messages of recently active tables show.
#[derive(Default)]
pub struct Screens {
    hasher: RandomState,
    shown: Mutex<HashMap<TableId, HashMap<Slot, Shown>>>,
}

impl Screens {
    pub fn forget(&self, table: TableId) {
        self.shown.lock().remove(&table);
    }

    /// A slot's message, if this run has shown it.
    pub fn posted(&self, table: TableId, slot: Slot) -> Option<Posted> {
        self.get(table, slot).filter(|shown| shown.stored)?.posted
    }

    fn get(&self, table: TableId, slot: Slot) -> Option<Shown> {
        self.shown.lock().get(&table)?.get(&slot).copied()
    }

    fn set(&self, table: TableId, slot: Slot, shown: Shown) {
        self.shown.lock().entry(table).or_default().insert(slot, shown);
    }
}

impl Sender {
    pub(super) async fn show(
        &self,
        to: Recipient,
        table: TableId,
        slot: Slot,
        Drawn { content, edit_only }: Drawn,
        mode: ShowMode,
    ) -> Result<Call, SendError> {
        let before = match self.screens.get(table, slot) {
            Some(shown) => shown,
            None => Shown {
                posted: self.service.chat_store.message(table, slot).await?,
                digest: None,
                editable: true,
                stored: true,
            },
        };
        // After an upgrade, an old message's id would name some other message in the supergroup.
        let group = (!matches!(slot, Slot::Hand(_))).then_some(to.chat);
        let old = before.posted.filter(|posted| posted.group == group);
        let digest = Some(self.screens.hasher.hash_one(&content));
        let remember = |shown| self.screens.set(table, slot, shown);
        let note = |posted| self.receipts.record([Receipt::Message { table, slot, posted }]);

        match old.filter(|_| before.editable && (edit_only || !mode.is_resend())) {
            Some(_) if before.digest == digest && mode != ShowMode::EvenUnchanged => Ok(Call::None),
            Some(old) => {
                let edited = self.api.edit(to.chat, old.message, &content).await;
                let editable =
                    !matches!(edited, Err(ApiError::MessageGone | ApiError::Rejected(_)));
                // A failed edit may have been made all the same, so what is shown is then unknown.
                let (digest, stored) = (digest.filter(|_| edited.is_ok()), true);
                remember(Shown { digest, editable, stored, ..before });
                if !before.stored {
                    note(Some(old)).await;
                }
                match edited {
                    Ok(()) => Ok(Call::Edit),
                    Err(_) if !editable => Err(SendError::Fallback),
                    Err(ApiError::Timeout) => Err(SendError::EditTimedOut(slot)),
                    Err(failure) => Err(failure.into()),
                }
            }
            None if edit_only => Ok(Call::None),
            None => {
                // Forget the old message first: after a crash, a duplicate is better than edits to one that is out of sight.
                if old.is_some() {
                    remember(Shown { stored: false, ..before });
                    note(None).await;
                }
                let silent = matches!(slot, Slot::Round(_)) || mode == ShowMode::ResendSilently;
                let sent = self.api.send(to, &content, silent).await;
                if let (Some(_), Err(ApiError::Unreachable(_) | ApiError::Flood(_))) = (old, &sent)
                {
                    note(old).await;
                }
                let posted = Some(Posted { message: sent?, group });
                remember(Shown { posted, digest, editable: true, stored: true });
                if let Some(old) = old {
                    self.unpaced.delete(to.chat, old.message);
                }
                note(posted).await;
                Ok(Call::Send)
            }
        }
    }
}
