//! The faults. Each evening draws its own share of the kinds, since some bugs hide when all come at once.

use std::{
    ops::Range,
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::testing::{Fault, NetworkConditions, Telegram, World};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::time::sleep;

use super::{evening::Evening, supervisor::Restart};
use crate::{rig::Drive, stage::UNHEARD_OF};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    FailingCalls,
    SlowCalls,
    Outage,
    FloodWait,
    RivalPoller,
    RepeatedUpdate,
    LowerUpdateIds,
    Crash,
    Stop,
    FullDisk,
    FlakyDisk,
    Block,
    DeletedAccount,
    DeletedMessage,
    FrozenMessage,
    Flooder,
    Mute,
    MuteWithNoUpdate,
    Kick,
    ClosedTopic,
    DeletedTopic,
    Upgrade,
    Doorbell,
    LeavesSeat,
    LeavesGroup,
    TakesSeat,
    Pauses,
    ChangesPace,
    Banned,
    Erases,
    RefusedHands,
}

use Kind::*;

const KINDS: [Kind; 31] = [
    FailingCalls,
    SlowCalls,
    Outage,
    FloodWait,
    RivalPoller,
    RepeatedUpdate,
    LowerUpdateIds,
    Crash,
    Stop,
    FullDisk,
    FlakyDisk,
    Block,
    DeletedAccount,
    DeletedMessage,
    FrozenMessage,
    Flooder,
    Mute,
    MuteWithNoUpdate,
    Kick,
    ClosedTopic,
    DeletedTopic,
    Upgrade,
    Doorbell,
    LeavesSeat,
    LeavesGroup,
    TakesSeat,
    Pauses,
    ChangesPace,
    Banned,
    Erases,
    RefusedHands,
];

/// The shares of calls that fail, and that are slow.
#[derive(Clone, Copy, Default)]
struct Network {
    failing: f64,
    slow: f64,
}

/// A fault that lasts, at a venue and for one of its people.
#[derive(Clone, Copy)]
struct Spell {
    kind: Kind,
    venue: usize,
    seat: usize,
    until: Duration,
}

pub struct Storm {
    pub kinds: Vec<Kind>,
    pub log: Vec<String>,
    /// When calls were failing, or slow.
    pub network_trouble: Vec<Range<Duration>>,
    next_at: Duration,
    network: Arc<Mutex<Network>>,
    spells: Vec<Spell>,
}

impl Storm {
    /// Also sets the evening's usual delays, which hold in calm too.
    pub fn brew(rng: &mut StdRng, telegram: &Telegram, drive: &Drive) -> Self {
        let share = *[0.25, 0.5, 1.0].choose(rng).unwrap();
        let kinds = KINDS.into_iter().filter(|_| rng.random_bool(share)).collect();
        drive.set(|health| health.slowest = Duration::from_millis(rng.random_range(0..8)));
        let network = Arc::new(Mutex::new(Network::default()));
        let (shared, mut luck) = (network.clone(), StdRng::seed_from_u64(rng.random()));
        let longest_way = *[5, 60, 250].choose(rng).unwrap();
        let weather = move |method: &str, _: &_| {
            let Network { failing, slow } = *shared.lock().unwrap();
            let mut way = || {
                let is_slow = luck.random_bool(slow / 2.0);
                Duration::from_millis(
                    luck.random_range(1..if is_slow { 40_000 } else { longest_way }),
                )
            };
            let (there, back) = (way(), way());
            let faults = [Fault::ServerError, Fault::BadGateway, Fault::Reset, Fault::Silence];
            let fault = faults.choose(&mut luck).copied().filter(|_| luck.random_bool(failing));
            let is_performed = failing < 1.0 && method != "getupdates" && luck.random();
            NetworkConditions { request_delay: there, response_delay: back, fault, is_performed }
        };
        telegram.act(|world| world.set_network_faults(weather));
        Self {
            kinds,
            log: Vec::new(),
            network_trouble: Vec::new(),
            next_at: Duration::ZERO,
            network,
            spells: Vec::new(),
        }
    }
}

impl Evening {
    /// Ends the faults whose time is up, and now and then starts another.
    pub fn blow(&mut self) {
        let now = self.now();
        for spell in
            self.storm.spells.extract_if(.., |spell| spell.until <= now).collect::<Vec<_>>()
        {
            self.switch(&spell, false);
        }
        let Some(&kind) =
            self.storm.kinds.choose(&mut self.rng).filter(|_| now >= self.storm.next_at)
        else {
            return;
        };
        self.storm.next_at = now + Duration::from_millis(self.rng.random_range(100..5_000));
        let venue = self.rng.random_range(0..self.cast.venues.len());
        let seat = self.rng.random_range(0..self.cast.venues[venue].people.len());
        let longest = match kind {
            Outage | FullDisk => 20,
            Doorbell => 400,
            RefusedHands => 240,
            _ => 90,
        };
        let until = now + Duration::from_millis(self.rng.random_range(100..longest * 1_000));
        let spell = Spell { kind, venue, seat, until };
        if self.strike(&spell).is_some() {
            self.storm
                .log
                .push(format!("{now:?} to {until:?}: {kind:?}, venue {venue}, seat {seat}"));
            self.count(&format!("faults: {kind:?}"), 1);
        }
    }

    /// Ends every fault that can end, and has people do what the docs ask of them after one.
    pub async fn abate(&mut self) {
        for spell in std::mem::take(&mut self.storm.spells) {
            self.switch(&spell, false);
        }
        // The longest that the bot stays down, and then a slow call and a backoff.
        sleep(Duration::from_secs(260)).await;
        for index in 0..self.cast.venues.len() {
            let venue = &self.cast.venues[index];
            let asker = self.cast.group_of(venue).filter(|g| g.needs_a_command).map(|g| g.admin);
            // A /start that the disk has failed is answered with a request to repeat it.
            for person in venue.people.iter().filter(|person| person.is_there()) {
                let last =
                    self.telegram.look(|world| world.messages(person.id).next_back().cloned());
                let has_lost_hand = self.tampered.iter().any(|(chat, _)| *chat == person.id);
                if has_lost_hand || person.was_refused {
                    self.whispers(person.id, "/table");
                } else if last.is_some()
                    && self.storm.kinds.contains(&Block)
                    && !self.disk_trouble.is_empty()
                {
                    self.whispers(person.id, "/history");
                }
            }
            if let Some(admin) = asker {
                self.says(index, admin, "/history");
            }
        }
        self.cast.groups.iter_mut().for_each(|group| group.needs_a_command = false);
    }

    /// Even in calm, Telegram now and then makes a group wait. That must not slow its players.
    pub fn crowd_a_group(&mut self) {
        if let (Some(group), true) =
            (self.cast.groups.choose(&mut self.rng), self.rng.random_ratio(1, 600))
        {
            self.telegram.act(|world| world.flood(group.chat, Duration::from_secs(30)));
        }
    }

    /// Starts a fault, or returns `None` if it does not apply here and now.
    fn strike(&mut self, spell: &Spell) -> Option<()> {
        let (now, venue) = (self.now(), &self.cast.venues[spell.venue]);
        let person = &venue.people[spell.seat];
        let chat = if self.rng.random() { self.cast.chat_of(venue) } else { person.id };
        // The faults that last for good come rarely, and only once the venue has its first match.
        let has_played = venue.tables.first().is_some_and(|table| table.phase != "lobby");
        let is_rare = has_played && self.rng.random_ratio(1, 4);
        match spell.kind {
            FloodWait => self.telegram.act(|world| world.flood(chat, spell.until - now)),
            RivalPoller => self.telegram.act(World::rival_polls),
            RepeatedUpdate => self.telegram.act(World::repeat_last_update),
            LowerUpdateIds => {
                let first = self.rng.random_range(1..1_000);
                self.telegram
                    .act(|world| world.is_confirmed().then(|| world.number_updates_from(first)))?
            }
            Crash | Stop => {
                let longest = *[1, 1, 1_000, 1_000, 10_000, 180_000].choose(&mut self.rng).unwrap();
                let down_for = Duration::from_millis(self.rng.random_range(0..longest));
                self.restarts.send(Restart { is_crash: spell.kind == Crash, down_for }).ok()?
            }
            DeletedAccount if is_rare && !person.deleted && !person.is_spectator => {
                self.telegram.act(|world| world.delete_account(person.id));
                let person = &mut self.cast.venues[spell.venue].people[spell.seat];
                (person.deleted, person.has_vanished) = (true, true);
            }
            DeletedTopic if is_rare && !venue.topic_deleted => {
                let (group, topic) = (self.cast.chat_of(venue), venue.topic?);
                self.telegram.act(|world| world.delete_topic(group, topic));
                self.cast.venues[spell.venue].topic_deleted = true;
            }
            DeletedMessage | FrozenMessage => self.tamper(spell, chat)?,
            Flooder => {
                let admin = self.cast.group_of(venue)?.admin;
                for command in
                    ["/table", "/score", "/history", "/help"].into_iter().cycle().take(150)
                {
                    self.says(spell.venue, admin, command);
                }
            }
            Upgrade => self.upgrade(venue.group?)?,
            LeavesSeat | LeavesGroup | Banned | TakesSeat | Pauses | ChangesPace => {
                self.indulge(spell.kind, spell.venue, spell.seat)?
            }
            Doorbell if !person.at_the_door => self.begin(spell)?,
            Erases if is_rare => {
                self.indulge(Erases, spell.venue, spell.seat)?;
                // They read the answer before they come back.
                let until = spell.until + Duration::from_secs(5);
                self.storm.spells.push(Spell { until, ..*spell });
            }
            Block | RefusedHands if person.is_there() => self.begin(spell)?,
            Mute | MuteWithNoUpdate | Kick | ClosedTopic
                if !self.cast.group_of(venue)?.is_closed =>
            {
                self.begin(spell)?
            }
            FailingCalls | SlowCalls | Outage | FullDisk | FlakyDisk => self.begin(spell)?,
            _ => return None,
        }
        Some(())
    }

    fn begin(&mut self, spell: &Spell) -> Option<()> {
        let is_global =
            |kind| matches!(kind, FailingCalls | SlowCalls | Outage | FullDisk | FlakyDisk);
        if is_global(spell.kind) && self.storm.spells.iter().any(|other| other.kind == spell.kind) {
            return None;
        }
        self.switch(spell, true);
        self.storm.spells.push(*spell);
        Some(())
    }

    fn switch(&mut self, spell: &Spell, on: bool) {
        let (now, share) = (self.now(), |share| if on { share } else { 0.0 });
        let venue = &mut self.cast.venues[spell.venue];
        if on && matches!(spell.kind, FailingCalls | Outage | SlowCalls) {
            self.storm.network_trouble.push(now..spell.until);
        }
        match spell.kind {
            FailingCalls => self.storm.network.lock().unwrap().failing = share(0.15),
            Outage => self.storm.network.lock().unwrap().failing = share(1.0),
            SlowCalls => self.storm.network.lock().unwrap().slow = share(0.05),
            FullDisk | FlakyDisk => {
                let (writes, reads) = if spell.kind == FullDisk { (1.0, 0.0) } else { (0.1, 0.02) };
                self.drive
                    .set(|h| (h.failing_writes, h.failing_reads) = (share(writes), share(reads)));
                self.disk_trouble.extend(on.then_some(now..spell.until));
            }
            Doorbell => venue.people[spell.seat].at_the_door = on,
            // They come back as a new person, and try for a seat.
            Erases => {
                let id = venue.people[spell.seat].id;
                if venue.people[spell.seat].is_there() {
                    self.whispers(id, "/start");
                    self.says(spell.venue, id, "/join");
                }
            }
            RefusedHands => {
                let person = &mut venue.people[spell.seat];
                person.was_refused = true;
                self.telegram
                    .act(|world| world.refuse_writing(person.id, on.then_some(UNHEARD_OF)));
            }
            Block => {
                let person = &mut venue.people[spell.seat];
                (person.blocked, person.has_vanished) = (on, true);
                let (id, deleted) = (person.id, person.deleted);
                if !deleted {
                    self.telegram.act(|world| world.block_bot(id, on));
                }
                if !on && !deleted {
                    // Telegram's Restart button does both.
                    self.whispers(id, "/start");
                }
            }
            kind => {
                let group = &mut self.cast.groups[venue.group.unwrap()];
                let (chat, admin) = (group.chat, group.admin);
                self.telegram.act(|world| match kind {
                    Mute => world.mute_bot(chat, admin, on),
                    Kick if on => world.kick_bot(chat, admin),
                    Kick => world.add_bot(chat, admin),
                    ClosedTopic => world.close_topic(chat, admin, venue.topic, on),
                    _ => world.mute_everyone(chat, on),
                });
                group.is_closed = on;
                group.upsets.push(now);
                group.replacements.push(now);
                group.needs_a_command |=
                    kind == MuteWithNoUpdate || self.storm.may_lose_an_update();
            }
        }
    }

    /// Deletes or freezes the newest message in the chat that has a game's buttons.
    fn tamper(&mut self, spell: &Spell, chat: i64) -> Option<()> {
        let id = self.telegram.act(|world| {
            let is_screen = |data: &str| data.starts_with("move:") || data.starts_with("sit:");
            let id = world
                .messages(chat)
                .rev()
                .find(|message| {
                    let mut data =
                        message.buttons.iter().flatten().filter_map(|b| b.data.as_deref());
                    (message.silent && !message.buttons.is_empty()) || data.any(is_screen)
                })?
                .id;
            if spell.kind == DeletedMessage {
                world.delete(chat, id)
            } else {
                world.freeze(chat, id)
            }
            Some(id)
        })?;
        self.tampered.insert((chat, id));
        let group = self.cast.groups.iter_mut().find(|group| group.chat == chat);
        group.into_iter().for_each(|group| group.replacements.push(self.clock.uptime()));
        Some(())
    }

    /// The notices come in either order, or one alone, or neither.
    fn upgrade(&mut self, group: usize) -> Option<()> {
        let group = &mut self.cast.groups[group];
        let old = Some(group.chat).filter(|&chat| chat > -1_000_000_000_000 && !group.is_closed)?;
        let [in_old, in_new]: [fn(&mut World, i64); 2] =
            [World::tell_of_upgrade_in_old_chat, World::tell_of_upgrade_in_new_chat];
        let orders = [&[in_old, in_new][..], &[in_new, in_old], &[in_new], &[]];
        let notices = orders.choose(&mut self.rng).unwrap();
        self.telegram.act(|world| {
            group.chat = world.upgrade(old);
            notices.iter().for_each(|notice| notice(world, old));
        });
        group.old_chat = Some(old);
        group.upsets.push(self.clock.uptime());
        group.needs_a_command |= notices.is_empty() || self.storm.may_lose_an_update();
        Some(())
    }
}

impl Storm {
    fn may_lose_an_update(&self) -> bool {
        self.kinds.contains(&FullDisk) || self.kinds.contains(&FlakyDisk)
    }
}
