//! Draws a table's screen or post from what is stored, and sends it.

use super::{
    Signal,
    job::Job,
    screens::ShowMode,
    sender::{Attempt, Call, SendError, Sender},
};
use crate::{
    service::{Address, Posted, Receipt, Slot, Snapshot, StoreError},
    table::{Chat, Home, MessageId, PersonId, Phase, Place, Post, TableView},
    telegram::{
        action::group_link,
        client::{ApiError, Recipient},
        render::{self, Content, Drawn, RenderContext, daily, guide},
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

impl Sender {
    pub(super) async fn screen(
        &self,
        to: Destination,
        table: &Snapshot,
        slot: Slot,
        mode: ShowMode,
        attempt: &mut Attempt,
    ) -> Result<Call, SendError> {
        let current = self.service.snapshot(table.id()).await?;
        attempt.proves_reach = current.cannot_reach(to.place.chat);
        // A chat that is known to be unreachable is tried only for a resend or a lobby.
        let is_closed = attempt.proves_reach && !mode.is_resend() && slot != Slot::Lobby;
        if is_closed || current.home() != table.home() {
            return Ok(Call::None);
        }
        match slot {
            Slot::Pin => {
                let (call, has_more) = self.pin(to.address, &current).await?;
                attempt.has_more = has_more;
                return Ok(call);
            }
            // A round's new message must not overtake the posts that piled up while the group was unreachable.
            Slot::Round(_)
                if mode.is_resend() || self.screens.posted(table.id(), slot).is_none() =>
            {
                let posted = self.post(to, table, attempt).await;
                if !attempt.posts.is_empty() || posted.is_err() {
                    attempt.has_more = true;
                    return posted;
                }
            }
            _ => {}
        }
        let table = if mode == ShowMode::EvenUnchanged { &current } else { table };
        let ctx = self.context(table, to).await?;
        if let Slot::Hand(person) = slot
            && current.is_open()
            && !ctx.table.is_lesson
            && ctx.table.match_view().is_some()
            && self.is_newcomer(to, person)
        {
            let primer = guide::primer(to.address.language, ctx.table.setup.rules);
            self.send_primer(to, person, &primer, true).await?;
            attempt.has_more = true;
            return Ok(Call::Send);
        }
        let drawn = match (render::draw_slot(&ctx, slot), slot, mode) {
            (None, Slot::Round(round), ShowMode::EvenUnchanged) => {
                let record = render::draw_post(&ctx, Post::Round { round });
                record.map(|content| Drawn { content, edit_only: true })
            }
            (drawn, ..) => drawn,
        };
        let Some(mut drawn) = drawn else { return Ok(Call::None) };
        // Someone who has left their seat and asks for the match gets a new message too.
        drawn.edit_only &= mode != ShowMode::ResendSilently || !table.is_open();
        let call = self.show(to.recipient(), table.id(), slot, drawn, mode).await?;
        match slot {
            Slot::Hand(person) => self.service.seen(person, table.id(), table.version()).await?,
            Slot::Lobby | Slot::Round(_) if call == Call::Send && to.address.settings.pins => {
                self.outbound.signal(Signal::Job(Job::screen(table, Slot::Pin)))
            }
            _ => {}
        }
        Ok(call)
    }

    /// Resends a hand if its post is still owed, with a sound if its person wants alerts.
    pub(super) async fn alert(
        &self,
        to: Destination,
        table: &Snapshot,
        person: PersonId,
        asked_for: bool,
        attempt: &mut Attempt,
    ) -> Result<Call, SendError> {
        let mut owed = self.receipts.owed(table.id()).await?;
        owed.retain(|(_, post)| *post == Post::Hand { person });
        // An edit would not do: its reader may have deleted the message on their side only.
        let mode = match owed.is_empty() || !table.is_open() {
            _ if asked_for => ShowMode::ResendSilently,
            true => ShowMode::IfChanged,
            false if to.address.settings.alerts && !table.home().is_solo() => ShowMode::Resend,
            false => ShowMode::ResendSilently,
        };
        let shown = self.screen(to, table, Slot::Hand(person), mode, attempt).await;
        // If only the short rules have gone, the hand is still owed.
        if !attempt.has_more {
            attempt.posts = owed.into_iter().map(|(id, _)| id).collect();
        }
        shown
    }

    /// Sends the oldest post, if any, that the table owes this place.
    /// It is drawn from the table as it now stands.
    pub(super) async fn post(
        &self,
        to: Destination,
        announced: &Snapshot,
        attempt: &mut Attempt,
    ) -> Result<Call, SendError> {
        let place = to.place;
        let mut owed = self.receipts.owed(announced.id()).await?;
        let table = self.service.snapshot(announced.id()).await?;
        owed.retain(|(_, post)| {
            post.place(table.home()) == Some(place) && !matches!(post, Post::Hand { .. })
        });
        let Some(&(_, post)) = owed.first() else { return Ok(Call::None) };
        attempt.posts =
            owed.iter().filter(|(_, other)| other.says_the_same(post)).map(|(id, _)| *id).collect();
        attempt.has_more = owed.len() > attempt.posts.len();
        attempt.proves_reach =
            matches!(post, Post::Seated { .. }) || table.cannot_reach(place.chat);
        let ctx = self.context(&table, to).await?;
        attempt.posts_wait = post.original().place(table.home()) == table.home().place()
            && (place.is_group() || ctx.table.match_view().is_some());
        let post = post.original();
        let ctx = match post {
            Post::Result | Post::Stopped { .. } | Post::StoppedByVote => {
                let history = &self.service.history;
                let (series, news) =
                    (history.series(&ctx.table).await?, history.news(&ctx.table).await?);
                ctx.for_ending(series, news)
            }
            _ => ctx,
        };
        if post == Post::Result
            && let Some(content) = self.daily_result(to, &ctx.table).await?
        {
            self.api.send(to.recipient(), &content, false).await?;
            return Ok(Call::Send);
        }
        if post == Post::Result && !ctx.table.is_lesson && self.pictures.is_worth_trying(table.id())
        {
            return self.picture(to, &ctx).await;
        }
        let Some(content) = render::draw_post(&ctx, post) else { return Ok(Call::None) };
        let is_private_lobby = ctx.table.private_lobby().is_some();
        let (slot, mode) = match post {
            Post::Round { round } => (Slot::Round(round), ShowMode::IfChanged),
            Post::Away { .. } | Post::Notice => (Slot::Notice, ShowMode::Resend),
            Post::Vote => (Slot::Vote, ShowMode::Resend),
            Post::Unseated { person } => (Slot::Hand(person), ShowMode::IfChanged),
            Post::Invited { person } | Post::StillThere { person } if is_private_lobby => {
                (Slot::Hand(person), ShowMode::Resend)
            }
            // The short rules go first, so that the lobby stays at the end of the chat.
            Post::Seated { person } if is_private_lobby && self.is_newcomer(to, person) => {
                let primer = guide::primer(to.address.language, ctx.table.setup.rules);
                self.send_primer(to, person, &primer, true).await?;
                (attempt.posts, attempt.has_more) = (Vec::new(), true);
                return Ok(Call::Send);
            }
            // They have just asked for their seat, and need no sound.
            Post::Seated { person } if is_private_lobby => {
                (Slot::Hand(person), ShowMode::ResendSilently)
            }
            Post::Seated { person } if self.is_newcomer(to, person) => {
                let content =
                    guide::with_primer(to.address.language, ctx.table.setup.rules, content);
                self.send_primer(to, person, &content, false).await?;
                return Ok(Call::Send);
            }
            _ => {
                let sent = self.api.send(to.recipient(), &content, false).await;
                if let Err(ApiError::Unreachable(_)) = sent {
                    // The chat has refused more than photos, and may take one when it is open again.
                    self.pictures.forget(table.id());
                }
                return Ok(sent.map(|_| Call::Send)?);
            }
        };
        let drawn = Drawn { content, edit_only: false };
        self.show(to.recipient(), table.id(), slot, drawn, mode).await
    }

    /// What takes the place of the usual result, if the table is a deal of the day.
    async fn daily_result(
        &self,
        Destination { address, .. }: Destination,
        table: &TableView,
    ) -> Result<Option<Content>, StoreError> {
        let Some((day, person)) = table.daily.zip(table.viewer) else { return Ok(None) };
        let result = self.service.history.daily_result(person, day).await?;
        let (language, is_reminded) = (address.language, address.settings.reminder);
        Ok(result.map(|result| daily::result(language, &result, is_reminded, &self.api.name())))
    }

    /// Sends a message that holds the short rules, and notes that this person has had them.
    async fn send_primer(
        &self,
        to: Destination,
        person: PersonId,
        content: &Content,
        silent: bool,
    ) -> Result<(), SendError> {
        self.api.send(to.recipient(), content, silent).await?;
        self.receipts.record([Receipt::PrimerSent(person)]).await;
        Ok(())
    }

    fn is_newcomer(&self, to: Destination, person: PersonId) -> bool {
        to.address.is_newcomer && !self.receipts.has_sent_primer(person)
    }

    async fn context(
        &self,
        table: &Snapshot,
        to: Destination,
    ) -> Result<RenderContext, StoreError> {
        let Address { language, settings, .. } = to.address;
        let (language, view) = match to.place.chat {
            Chat::Private(person) => (language, self.service.view_to_send(table, person)),
            Chat::Group(_) => {
                let view = table.public_view();
                (view.setup.language.unwrap_or(language), view)
            }
        };
        let link = if to.place.is_group() { None } else { self.link_to_group(&view).await? };
        let names = self.service.people.names(&view).await?;
        Ok(RenderContext::new(language, self.api.name(), view, names)
            .for_reader(link, settings)
            .with_app(self.app_url.clone(), self.api.has_main_app()))
    }

    /// A link to the table's newest message in its group.
    async fn link_to_group(&self, table: &TableView) -> Result<Option<String>, StoreError> {
        let (Home::Group { topic, .. }, Phase::Playing(state), false) =
            (table.home, &table.phase, table.is_cut_off)
        else {
            return Ok(None);
        };
        // Until the first bid it names the last round, as the new round's message may not be sent yet.
        let round = state.public.round();
        let has_begun = round.bids().0.iter().any(Option::is_some);
        let round = round.number() - u8::from(!has_begun);
        let slot = if round == 0 { Slot::Lobby } else { Slot::Round(round) };
        let newest = match self.screens.posted(table.id, slot) {
            Some(Posted { message, group }) => group.map(|group| (group, message)),
            None => self.service.chat_store.newest_in_group(table.id, round).await?,
        };
        Ok(newest.and_then(|(group, message)| group_link(group, topic, message)))
    }
}
