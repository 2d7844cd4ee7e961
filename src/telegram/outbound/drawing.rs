//! Draws a table's screen or post from what is stored, and sends it.

use std::sync::Arc;

use super::{
    News,
    courier::{Call, Courier, Errand, Mishap},
    job::Job,
    screens::Showing,
};
use crate::{
    service::Address,
    store::{Posted, Receipt, StoreError},
    table::{Chat, MessageId, PersonId, Phase, Place, Post, Slot, Table},
    telegram::{
        action::group_link,
        client::{ApiError, Recipient},
        render::{self, Content, Drawn, Scene, guide},
    },
};

/// Where a job's call goes.
#[derive(Clone, Copy)]
pub struct Destination {
    pub place: Place,
    pub address: Address,
    pub comments_on: Option<MessageId>,
}

impl Destination {
    pub fn recipient(&self) -> Recipient {
        let topic = self.place.topic.or(self.address.topic);
        Recipient { chat: self.address.telegram_id, topic, comments_on: self.comments_on }
    }
}

impl Courier {
    pub(super) async fn screen(
        &self,
        to: Destination,
        table: &Arc<Table>,
        slot: Slot,
        showing: Showing,
        errand: &mut Errand,
    ) -> Result<Call, Mishap> {
        let current = self.host.table(table.id).await?;
        errand.proves_reach = current.cannot_reach(to.place.chat);
        // A chat that is known to be closed is tried only when someone asks, or sits down.
        let is_closed = errand.proves_reach && !showing.is_anew() && slot != Slot::Lobby;
        if is_closed || current.place != table.place {
            return Ok(Call::None);
        }
        match slot {
            Slot::Pin => {
                let (call, goes_on) = self.pin(to.address, &current).await?;
                errand.goes_on = goes_on;
                return Ok(call);
            }
            // A round's message must not get ahead of the posts that a closed group has kept waiting.
            Slot::Round(_) => {
                let posted = self.post(to, table, errand).await;
                if !errand.posts.is_empty() || posted.is_err() {
                    errand.goes_on = true;
                    return posted;
                }
            }
            Slot::Hand(person)
                if current.is_open() && !current.is_lesson && self.is_newcomer(to, person) =>
            {
                let primer = guide::primer(to.address.language, table.setup.rules);
                self.brief(to, person, &primer, true).await?;
                errand.goes_on = true;
                return Ok(Call::Send);
            }
            _ => {}
        }
        let table = if showing == Showing::EvenUnchanged { &current } else { table };
        let scene = self.scene(table, to).await?;
        let drawn = match (render::draw_slot(&scene, table, slot), slot, showing) {
            (None, Slot::Round(round), Showing::EvenUnchanged) => {
                let record = render::draw_post(&scene, table, Post::Round { round });
                record.map(|content| Drawn { content, edit_only: true })
            }
            (drawn, ..) => drawn,
        };
        let Some(mut drawn) = drawn else { return Ok(Call::None) };
        // Someone who has left their seat and asks for the match gets a new message too.
        drawn.edit_only &= showing != Showing::AnewQuietly || !table.is_open();
        let call = self.screens.show(to.recipient(), table.id, slot, drawn, showing).await?;
        match slot {
            Slot::Hand(person) => {
                self.host.note_shown(table, person, to.address.settings.forced_cards)
            }
            Slot::Lobby | Slot::Round(_) if call == Call::Send && to.address.settings.pins => {
                self.delivery.tell(News::Job(Job::screen(table, Slot::Pin)))
            }
            _ => {}
        }
        Ok(call)
    }

    /// Sends a hand anew if that is still owed, with a sound if its person wants alerts.
    pub(super) async fn alert(
        &self,
        to: Destination,
        table: &Arc<Table>,
        person: PersonId,
        asked_for: bool,
        errand: &mut Errand,
    ) -> Result<Call, Mishap> {
        let mut owed = self.ledger.owed(table.id).await?;
        owed.retain(|(_, post)| *post == Post::Hand { person });
        // An edit would not do: its reader may have deleted the message on their side only.
        let showing = match owed.is_empty() || !table.is_open() {
            _ if asked_for => Showing::AnewQuietly,
            true => Showing::IfChanged,
            false if to.address.settings.alerts && table.place.is_group() => Showing::Anew,
            false => Showing::AnewQuietly,
        };
        let shown = self.screen(to, table, Slot::Hand(person), showing, errand).await;
        // If only the short rules have gone, the hand is still owed.
        if !errand.goes_on {
            errand.posts = owed.into_iter().map(|(id, _)| id).collect();
        }
        shown
    }

    /// Sends the oldest post, if any, that the table owes this place.
    /// It is drawn from the table as it now stands.
    pub(super) async fn post(
        &self,
        to: Destination,
        announced: &Table,
        errand: &mut Errand,
    ) -> Result<Call, Mishap> {
        let place = to.place;
        let mut owed = self.ledger.owed(announced.id).await?;
        let table = self.host.table(announced.id).await?;
        owed.retain(|(_, post)| {
            post.place(table.place) == place && !matches!(post, Post::Hand { .. })
        });
        let Some(&(_, post)) = owed.first() else { return Ok(Call::None) };
        errand.posts =
            owed.iter().filter(|(_, other)| other.says_the_same(post)).map(|(id, _)| *id).collect();
        errand.goes_on = owed.len() > errand.posts.len();
        errand.posts_wait = place == table.place && (place.is_group() || table.sitting().is_some());
        errand.proves_reach = matches!(post, Post::Seated { .. }) || table.cannot_reach(place.chat);

        let scene = self.scene(&table, to).await?;
        if post == Post::Result && !table.is_lesson && self.easel.is_worth_trying(table.id) {
            return self.picture(to, &table, &scene).await;
        }
        let Some(content) = render::draw_post(&scene, &table, post) else { return Ok(Call::None) };
        let (slot, showing) = match post {
            Post::Round { round } => (Slot::Round(round), Showing::IfChanged),
            Post::Away { .. } | Post::Notice => (Slot::Notice, Showing::Anew),
            Post::Vote => (Slot::Vote, Showing::Anew),
            Post::Seated { person } if self.is_newcomer(to, person) => {
                let content = guide::with_primer(to.address.language, table.setup.rules, content);
                self.brief(to, person, &content, false).await?;
                return Ok(Call::Send);
            }
            _ => {
                let sent = self.api.send(to.recipient(), &content, false).await;
                if let Err(ApiError::Unreachable(_)) = sent {
                    // The chat has refused more than photos, and may take one when it is open again.
                    self.easel.forget(table.id);
                }
                return Ok(sent.map(|_| Call::Send)?);
            }
        };
        let drawn = Drawn { content, edit_only: false };
        self.screens.show(to.recipient(), table.id, slot, drawn, showing).await
    }

    /// Sends a message that holds the short rules, and notes that this person has had them.
    async fn brief(
        &self,
        to: Destination,
        person: PersonId,
        content: &Content,
        silent: bool,
    ) -> Result<(), Mishap> {
        self.api.send(to.recipient(), content, silent).await?;
        self.ledger.note([Receipt::Briefed(person)]).await;
        Ok(())
    }

    fn is_newcomer(&self, to: Destination, person: PersonId) -> bool {
        to.address.is_newcomer && !self.ledger.has_briefed(person)
    }

    async fn scene(&self, table: &Table, to: Destination) -> Result<Scene, StoreError> {
        let Address { language, settings, .. } = to.address;
        let title = self.people.title(table.place.chat.group()).await?;
        let cast = self.people.identities(&table.cast()).await?;
        if to.place.is_group() {
            let language = table.setup.language.unwrap_or(language);
            return Ok(Scene::new(language, &self.api.name(), table, title, &cast));
        }
        let scene = Scene::new(language, &self.api.name(), table, title, &cast);
        Ok(scene.in_private(self.way_back(table).await?, settings.forced_cards))
    }

    /// A link to the table's newest message in its group.
    async fn way_back(&self, table: &Table) -> Result<Option<String>, StoreError> {
        let (Chat::Group(_), Phase::Playing(sitting), None) =
            (table.place.chat, &table.phase, table.cut_off)
        else {
            return Ok(None);
        };
        // A round's message is on its way as the round begins, and a hand must not depend on that race.
        let round = sitting.game.public_view().round();
        let has_begun = round.bids().0.iter().any(Option::is_some);
        let round = round.number() - u8::from(!has_begun);
        let slot = if round == 0 { Slot::Lobby } else { Slot::Round(round) };
        let newest = match self.screens.posted(table.id, slot) {
            Some(Posted { message, group }) => group.map(|group| (group, message)),
            None => self.store.newest_in_group(table.id, round).await?,
        };
        Ok(newest.and_then(|(group, message)| group_link(group, table.place.topic, message)))
    }
}
