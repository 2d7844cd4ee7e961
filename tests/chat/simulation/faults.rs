//! Injects faults. Each run uses a random subset of the kinds, since some bugs hide when all come at once.

use std::{
    ops::Range,
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::testing::{Fault, NetworkConditions, Telegram, World};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use strum::{EnumIter, IntoEnumIterator};
use tokio::time::sleep;

use super::{page::Signal, run::Simulation, supervisor::Restart};
use crate::harness::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum FaultKind {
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
    StepsAway,
    LeavesSeat,
    LeavesGroup,
    TakesSeat,
    Waits,
    Pauses,
    ChangesPace,
    Banned,
    Erases,
    RefusedHands,
    LosesConnection,
    Sleeps,
    ChangesOver,
    Intruder,
}

use FaultKind::*;

/// The shares of calls that fail, and that are slow.
#[derive(Clone, Copy, Default)]
struct Network {
    failing: f64,
    slow: f64,
}

/// One fault: its kind, the room and the person that it hits, and when it ends.
#[derive(Clone, Copy)]
struct ActiveFault {
    kind: FaultKind,
    room: usize,
    seat: usize,
    until: Duration,
}

pub struct Faults {
    pub kinds: Vec<FaultKind>,
    pub log: Vec<String>,
    /// When calls were failing, or slow.
    pub network_faults: Vec<Range<Duration>>,
    next_at: Duration,
    network: Arc<Mutex<Network>>,
    active: Vec<ActiveFault>,
}

impl Faults {
    /// Also sets the run's ordinary network and disk delays, which apply without faults too.
    pub fn new(rng: &mut StdRng, telegram: &Telegram, disk: &FaultyDisk) -> Self {
        let share = *[0.25, 0.5, 1.0].choose(rng).unwrap();
        let kinds = FaultKind::iter().filter(|_| rng.random_bool(share)).collect();
        disk.set(|faults| faults.slowest = Duration::from_millis(rng.random_range(0..8)));
        let network = Arc::new(Mutex::new(Network::default()));
        let (shared, mut network_rng) = (network.clone(), StdRng::seed_from_u64(rng.random()));
        let longest_delay = *[5, 60, 250].choose(rng).unwrap();
        let network_faults = move |method: &str, _: &_| {
            let Network { failing, slow } = *shared.lock().unwrap();
            let mut delay = || {
                let is_slow = network_rng.random_bool(slow / 2.0);
                Duration::from_millis(
                    network_rng.random_range(1..if is_slow { 40_000 } else { longest_delay }),
                )
            };
            let (request_delay, response_delay) = (delay(), delay());
            let faults = [Fault::ServerError, Fault::BadGateway, Fault::Reset, Fault::Silence];
            let fault = faults
                .choose(&mut network_rng)
                .copied()
                .filter(|_| network_rng.random_bool(failing));
            let is_performed = failing < 1.0 && method != "getupdates" && network_rng.random();
            NetworkConditions { request_delay, response_delay, fault, is_performed }
        };
        telegram.act(|world| world.set_network_faults(network_faults));
        Self {
            kinds,
            log: Vec::new(),
            network_faults: Vec::new(),
            next_at: Duration::ZERO,
            network,
            active: Vec::new(),
        }
    }
}

impl Simulation {
    /// Ends the faults whose time is up, and now and then starts another.
    pub fn inject_faults(&mut self) {
        let now = self.now();
        for fault in
            self.faults.active.extract_if(.., |fault| fault.until <= now).collect::<Vec<_>>()
        {
            self.switch(&fault, false);
        }
        let Some(&kind) =
            self.faults.kinds.choose(&mut self.rng).filter(|_| now >= self.faults.next_at)
        else {
            return;
        };
        self.faults.next_at = now + Duration::from_millis(self.rng.random_range(100..5_000));
        let room = self.rng.random_range(0..self.population.rooms.len());
        let seat = self.rng.random_range(0..self.population.rooms[room].people.len());
        let longest = match kind {
            Outage | FullDisk => 20,
            StepsAway | Sleeps => 400,
            RefusedHands => 240,
            _ => 90,
        };
        let until = now + Duration::from_millis(self.rng.random_range(100..longest * 1_000));
        let fault = ActiveFault { kind, room, seat, until };
        if self.start_fault(&fault).is_some() {
            self.faults
                .log
                .push(format!("{now:?} to {until:?}: {kind:?}, room {room}, seat {seat}"));
            self.count(&format!("faults: {kind:?}"), 1);
        }
    }

    /// Ends every fault that can end, and has people do what the docs ask of them after one.
    pub async fn end_faults(&mut self) {
        for fault in std::mem::take(&mut self.faults.active) {
            self.switch(&fault, false);
        }
        // Covers the longest downtime, plus a slow call and a backoff.
        sleep(Duration::from_secs(260)).await;
        for index in 0..self.population.rooms.len() {
            let room = &self.population.rooms[index];
            let asker =
                self.population.group_of(room).filter(|g| g.needs_a_command).map(|g| g.admin);
            // A full disk may have lost the /start after an unblocking, so the person writes again.
            for person in room.people.iter().filter(|person| person.is_there()) {
                let last =
                    self.telegram.look(|world| world.messages(person.id).next_back().cloned());
                let has_lost_hand = self.tampered.iter().any(|(chat, _)| *chat == person.id);
                if has_lost_hand || person.was_refused {
                    self.says_in_private(person.id, "/table");
                } else if last.is_some()
                    && self.faults.kinds.contains(&Block)
                    && !self.disk_faults.is_empty()
                {
                    self.says_in_private(person.id, "/history");
                }
            }
            if let Some(admin) = asker {
                self.says(index, admin, "/history");
            }
        }
        self.population.groups.iter_mut().for_each(|group| group.needs_a_command = false);
    }

    /// Now and then gives a group a 30 s flood wait, which must not delay its players' private chats.
    pub fn flood_a_group(&mut self) {
        if let (Some(group), true) =
            (self.population.groups.choose(&mut self.rng), self.rng.random_ratio(1, 600))
        {
            self.telegram.act(|world| world.flood(group.chat, Duration::from_secs(30)));
        }
    }

    /// Starts a fault, or returns `None` if it does not apply here and now.
    fn start_fault(&mut self, fault: &ActiveFault) -> Option<()> {
        let (now, room) = (self.now(), &self.population.rooms[fault.room]);
        let person = &room.people[fault.seat];
        let chat =
            if self.rng.random() { self.population.chat_of(room, person.id) } else { person.id };
        // Permanent faults come rarely, and only once the room has its first match.
        let has_played = room.tables.first().is_some_and(|table| table.phase != "lobby");
        let is_rare = has_played && self.rng.random_ratio(1, 4);
        match fault.kind {
            FloodWait => self.telegram.act(|world| world.flood(chat, fault.until - now)),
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
                self.restarts.send(Restart { is_crash: fault.kind == Crash, down_for }).ok()?
            }
            DeletedAccount if is_rare && !person.deleted && !person.is_spectator => {
                self.telegram.act(|world| world.delete_account(person.id));
                let person = &mut self.population.rooms[fault.room].people[fault.seat];
                (person.deleted, person.has_vanished) = (true, true);
            }
            DeletedTopic if is_rare && !room.topic_deleted => {
                let (group, topic) = (self.population.group_of(room)?.chat, room.topic?);
                self.telegram.act(|world| world.delete_topic(group, topic));
                self.population.rooms[fault.room].topic_deleted = true;
            }
            DeletedMessage | FrozenMessage => self.tamper(fault, chat)?,
            Flooder => {
                let admin = self.population.group_of(room)?.admin;
                for command in
                    ["/table", "/score", "/history", "/help"].into_iter().cycle().take(150)
                {
                    self.says(fault.room, admin, command);
                }
            }
            Upgrade => self.upgrade(room.group?)?,
            LeavesSeat | LeavesGroup | Banned | TakesSeat | Waits | Pauses | ChangesPace => {
                self.act_at_table(fault.kind, fault.room, fault.seat)?
            }
            StepsAway if !person.has_stepped_away => self.begin(fault)?,
            LosesConnection | Sleeps
                if person.page.is_some()
                    && person.signal == Signal::Good
                    && !person.has_stepped_away =>
            {
                self.begin(fault)?
            }
            ChangesOver => self.change_over(fault.room, fault.seat),
            Intruder => self.intrude(fault.room)?,
            Erases if is_rare => {
                self.act_at_table(Erases, fault.room, fault.seat)?;
                // The person returns 5 s later at the soonest, once the erasure has been answered.
                let until = fault.until + Duration::from_secs(5);
                self.faults.active.push(ActiveFault { until, ..*fault });
            }
            Block | RefusedHands if person.is_there() => self.begin(fault)?,
            Mute | MuteWithNoUpdate | Kick | ClosedTopic
                if !self.population.group_of(room)?.is_closed =>
            {
                self.begin(fault)?
            }
            FailingCalls | SlowCalls | Outage | FullDisk | FlakyDisk => self.begin(fault)?,
            _ => return None,
        }
        Some(())
    }

    fn begin(&mut self, fault: &ActiveFault) -> Option<()> {
        let is_global =
            |kind| matches!(kind, FailingCalls | SlowCalls | Outage | FullDisk | FlakyDisk);
        if is_global(fault.kind) && self.faults.active.iter().any(|other| other.kind == fault.kind)
        {
            return None;
        }
        self.switch(fault, true);
        self.faults.active.push(*fault);
        Some(())
    }

    fn switch(&mut self, fault: &ActiveFault, on: bool) {
        let (now, share) = (self.now(), |share| if on { share } else { 0.0 });
        let room = &mut self.population.rooms[fault.room];
        if on && matches!(fault.kind, FailingCalls | Outage | SlowCalls) {
            self.faults.network_faults.push(now..fault.until);
        }
        match fault.kind {
            FailingCalls => self.faults.network.lock().unwrap().failing = share(0.15),
            Outage => self.faults.network.lock().unwrap().failing = share(1.0),
            SlowCalls => self.faults.network.lock().unwrap().slow = share(0.05),
            FullDisk | FlakyDisk => {
                let (writes, reads) = if fault.kind == FullDisk { (1.0, 0.0) } else { (0.1, 0.02) };
                self.disk
                    .set(|h| (h.failing_writes, h.failing_reads) = (share(writes), share(reads)));
                self.disk_faults.extend(on.then_some(now..fault.until));
            }
            StepsAway => room.people[fault.seat].has_stepped_away = on,
            LosesConnection | Sleeps => {
                room.people[fault.seat].has_stepped_away = on && fault.kind == Sleeps;
                let is_weak = fault.kind == LosesConnection && self.rng.random_ratio(2, 3);
                let poor = if is_weak { Signal::Weak } else { Signal::None };
                self.set_signal(fault.room, fault.seat, if on { poor } else { Signal::Good });
            }
            // They come back as a new person, and try for a seat.
            Erases => {
                let id = room.people[fault.seat].id;
                if room.people[fault.seat].is_there() {
                    self.says_in_private(id, "/start");
                    self.says(fault.room, id, "/join");
                }
            }
            RefusedHands => {
                let person = &mut room.people[fault.seat];
                person.was_refused = true;
                self.telegram
                    .act(|world| world.refuse_writing(person.id, on.then_some(UNKNOWN_ERROR)));
            }
            Block => {
                let person = &mut room.people[fault.seat];
                (person.blocked, person.has_vanished) = (on, true);
                let (id, deleted) = (person.id, person.deleted);
                if !deleted {
                    self.telegram.act(|world| world.block_bot(id, on));
                }
                if !on && !deleted {
                    // Telegram's Restart button does both.
                    self.says_in_private(id, "/start");
                }
            }
            kind => {
                let group = &mut self.population.groups[room.group.unwrap()];
                let (chat, admin) = (group.chat, group.admin);
                self.telegram.act(|world| match kind {
                    Mute => world.mute_bot(chat, admin, on),
                    Kick if on => world.kick_bot(chat, admin),
                    Kick => world.add_bot(chat, admin),
                    ClosedTopic => world.close_topic(chat, admin, room.topic, on),
                    _ => world.mute_everyone(chat, on),
                });
                group.is_closed = on;
                group.disruptions.push(now);
                group.replacements.push(now);
                group.needs_a_command |=
                    kind == MuteWithNoUpdate || self.faults.may_lose_an_update();
            }
        }
    }

    /// Deletes or freezes the newest message in the chat that has a game's buttons.
    fn tamper(&mut self, fault: &ActiveFault, chat: i64) -> Option<()> {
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
            if fault.kind == DeletedMessage {
                world.delete(chat, id)
            } else {
                world.freeze(chat, id)
            }
            Some(id)
        })?;
        self.tampered.insert((chat, id));
        let group = self.population.groups.iter_mut().find(|group| group.chat == chat);
        group.into_iter().for_each(|group| group.replacements.push(self.clock.uptime()));
        Some(())
    }

    /// Upgrades a basic group. Telegram's two notices come in either order, or one alone, or neither.
    fn upgrade(&mut self, group: usize) -> Option<()> {
        let group = &mut self.population.groups[group];
        let old = Some(group.chat).filter(|&chat| chat > -1_000_000_000_000 && !group.is_closed)?;
        let [in_old, in_new]: [fn(&mut World, i64); 2] =
            [World::tell_of_upgrade_in_old_chat, World::tell_of_upgrade_in_new_chat];
        let sequences = [&[in_old, in_new][..], &[in_new, in_old], &[in_new], &[]];
        let notices = sequences.choose(&mut self.rng).unwrap();
        self.telegram.act(|world| {
            group.chat = world.upgrade(old);
            notices.iter().for_each(|notice| notice(world, old));
        });
        group.old_chat = Some(old);
        group.disruptions.push(self.clock.uptime());
        group.needs_a_command |= notices.is_empty() || self.faults.may_lose_an_update();
        Some(())
    }
}

impl Faults {
    fn may_lose_an_update(&self) -> bool {
        self.kinds.contains(&FullDisk) || self.kinds.contains(&FlakyDisk)
    }
}
