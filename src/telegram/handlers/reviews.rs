//! The review of a match, for one of its players.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use super::visit::{Answer, Handled, Visit};
use crate::{
    game::{Move, SeatView},
    service::HostError,
    table::{self, PersonId, Player, Refusal, Right, Table, TableId},
    telegram::{
        action::{Link, Verb},
        outbound::{Body, Reply},
        render::{self, Notice, questions},
    },
};

/// The reviews that are being made.
#[derive(Clone, Default)]
pub struct Reviews(Arc<Mutex<HashSet<(PersonId, TableId)>>>);

/// Keeps a review among them for as long as it lives.
struct Underway(Reviews, (PersonId, TableId));

impl Reviews {
    /// `None` if this one is underway already.
    fn take_up(&self, person: PersonId, table: TableId) -> Option<Underway> {
        let is_new = self.0.lock().ok()?.insert((person, table));
        is_new.then(|| Underway(self.clone(), (person, table)))
    }
}

impl Drop for Underway {
    fn drop(&mut self) {
        if let Ok(mut all) = self.0.0.lock() {
            all.remove(&self.1);
        }
    }
}

impl Visit<'_> {
    /// `/review`: of the last match that has ended.
    pub async fn review_latest(&self) -> Handled {
        if self.in_group() {
            return Err(Notice::PrivateOnly.into());
        }
        let last = self.services.history.latest(self.place.chat).await?;
        self.at(last.ok_or(Notice::NothingToReview)?, Verb::Review).await
    }

    /// It shows a player's cards, so a tap in the group leads to their private chat.
    pub async fn review(&self, id: TableId) -> Handled {
        let (services, person) = (self.services, self.person()?);
        let table = match services.host.table_for(id, self.requester()).await {
            Err(HostError::Refused(Refusal::Stranger)) if !self.in_group() => {
                return Err(Notice::NotYoursToReview.into());
            }
            other => other?,
        };
        if !table.allows(self.requester(), Right::Review) {
            let has_sat =
                table.sitting().and_then(|sitting| sitting.known_seat(person.id)).is_some();
            return Err(
                if has_sat { Notice::ReviewAfterwards } else { Notice::NotYoursToReview }.into()
            );
        } else if self.in_group() {
            return Ok(Answer::Follow(Link::Review(id)));
        }
        // A second tap is answered by the review that the first has asked for.
        let Some(underway) = services.reviews.take_up(person.id, id) else {
            return Ok(Answer::Toast(Notice::Reviewing));
        };
        let limits = services.allowances.as_ref();
        if limits.is_some_and(|limits| !limits.review(self.account, services.clock.uptime())) {
            return Err(Notice::TooFast.into());
        }
        let moves = self.own_moves(&table, person.id).await?;
        let (scene, has_hand) = (self.scene(&table).await?, self.has_hand().await?);
        let summary = services.history.summary(self.place.chat, id).await?;
        let about = render::history::about(&self.reader(), &summary.ok_or(Notice::Failed)?);
        let (thinkers, delivery) = (services.thinkers.clone(), services.delivery.clone());
        let (language, place) = (self.language, self.place);
        // It takes a second or two, and the tap is answered at once.
        services.work.spawn(async move {
            let content = match thinkers.review(moves, id.0 as u64).await {
                Some(review) => render::review::review(&scene, about, &review),
                None => Notice::Failed.reply(language, false),
            };
            let body = Body::Message(questions::with_way_back(language, content, has_hand));
            delivery.reply(Reply::new(place, body));
            drop(underway);
        });
        Ok(Answer::Toast(Notice::Reviewing))
    }

    /// What a person has chosen themselves, each with what they could see.
    async fn own_moves(&self, table: &Table, person: PersonId) -> Handled<Vec<(SeatView, Move)>> {
        let Some(sitting) = table.sitting() else { return Ok(Vec::new()) };
        let chosen = self.services.store.moves_chosen_by_people(table.id).await?;
        let own = (0..).zip(sitting.game.moves_with_views()).filter(|(number, (view, _))| {
            let holder = table::holder(&sitting.tenures, view.seat(), *number);
            chosen.contains(number) && holder == Some(Player::Person(person))
        });
        Ok(own.map(|(_, made)| made).collect())
    }
}
