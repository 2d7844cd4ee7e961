//! What people do in a [`TestEnv`]: write, tap and move.

use alenkin::testing::{Message, TapAnswer, WriteOptions};

use super::*;

impl TestEnv {
    pub async fn says(&mut self, person: i64, chat: i64, text: &str) {
        self.act(|world| world.write(person, chat, text, WriteOptions::default())).await;
    }

    /// Says something, and returns the one message that the bot answers with.
    pub async fn asks(&mut self, person: i64, chat: i64, text: &str) -> Message {
        self.says(person, chat, text).await;
        let all = self.sandbox.look(|world| world.messages(chat).cloned().collect::<Vec<_>>());
        match all.rsplit(|message| message.from.is_some()).next().unwrap() {
            [reply] => reply.clone(),
            _ => panic!("{text} did not get one reply:\n{}", self.transcript(chat)),
        }
    }

    /// Taps the newest button in the chat that has this label.
    pub async fn taps(&mut self, person: i64, chat: i64, label: &str) -> TapAnswer {
        let message = self.newest(chat, |message| button(message, label).is_some());
        self.sends(person, &message, &data(&message, label)).await
    }

    /// Sends button data from a message, and returns the answer that every tap must get.
    pub async fn sends(&mut self, person: i64, message: &Message, data: &str) -> TapAnswer {
        let clock = self.dependencies.clock.clone();
        let last = self.tapped_at.as_ref().and_then(|all| all.get(&person));
        if let Some(rest) = last.and_then(|&at| (at + BETWEEN_TAPS).checked_sub(clock.uptime())) {
            self.wait(rest.as_secs_f64() + 0.001).await;
        }
        if let Some(all) = &mut self.tapped_at {
            all.insert(person, clock.uptime());
        }
        self.sends_at_once(person, message, data).await
    }

    /// As [`TestEnv::sends`], however soon it is after the person's last tap.
    pub async fn sends_at_once(&mut self, person: i64, message: &Message, data: &str) -> TapAnswer {
        let tap = self.act(|world| world.tap(person, message.chat, message.id, data)).await;
        self.sandbox.look(|world| world.answer(tap).cloned()).expect("every tap is answered")
    }

    pub async fn toast(&mut self, person: i64, chat: i64, label: &str) -> String {
        plain(&self.taps(person, chat, label).await.text.expect("a toast"))
    }

    /// Each of these people taps a label in their private chat, in this order.
    pub async fn play(&mut self, moves: &[(i64, &str)]) {
        for &(person, label) in moves {
            let toast = self.toast(person, person, label).await;
            assert!(toast.ends_with(label), "{label}: {toast}");
        }
    }

    /// Makes a legal move for whichever of these people is asked for one. Returns whether anyone was.
    pub async fn make_move(&mut self, people: &[i64]) -> bool {
        let asked = self.sandbox.look(|world| prompt(world, people, &self.moved));
        let Some((hand, data)) = asked else { return false };
        let toast = self.sends(hand.chat, &hand, &data).await.text.unwrap();
        assert!(is_acknowledgement(&toast), "{toast}");
        self.moved.insert((hand.chat, data))
    }

    /// After a restore, people are asked again for moves that they have made.
    pub fn forget_moves(&mut self) {
        self.moved.clear();
    }

    /// Plays until nobody is asked to move, and returns the number of taps.
    pub async fn play_out(&mut self, people: &[i64]) -> usize {
        let mut taps = 0;
        while self.make_move(people).await {
            taps += 1;
        }
        taps
    }

    /// Taps a button of the menu behind a hand's "⋯", and returns the toast.
    pub async fn picks_in_menu(&mut self, person: i64, label: &str) -> String {
        self.taps(person, person, "⋯").await;
        self.toast(person, person, label).await
    }

    /// Each of these people follows an invitation's link, and taps its button. `start` is from [`invitation`].
    pub async fn accept(&mut self, start: &str, people: &[i64]) {
        for &person in people {
            self.says(person, person, start).await;
            let preview = self.last(person);
            self.sends(person, &preview, button_data(&preview).next().unwrap()).await;
        }
    }

    /// Each of these people accepts the rematch to which they are asked.
    pub async fn agree(&mut self, people: &[i64]) {
        for &person in people {
            let question = self.last(person);
            let is_yes = |data: &&str| data.starts_with("sit:");
            self.sends(person, &question, button_data(&question).find(is_yes).unwrap()).await;
        }
    }

    /// Types the bot's name in a chat, and posts what it offers.
    pub async fn posts_card(&mut self, person: i64, chat: i64) -> Message {
        let query = self.act(|world| world.query_inline(person, "")).await;
        let id = self.sandbox.act(|world| world.post_inline(query, chat)).expect("a card");
        self.message(chat, id)
    }

    /// Sends `/forget`, and confirms it.
    pub async fn forget(&mut self, person: i64) {
        let question = self.asks(person, person, "/forget").await;
        self.taps(person, person, &labels(&question)[0]).await;
    }

    /// The lines of the group's board that this button leads to.
    pub async fn board(&mut self, person: i64, group: i64, label: &str) -> Vec<String> {
        self.says(person, group, "/top").await;
        self.taps(person, group, label).await;
        self.last(group).text.split("\n\n").nth(1).unwrap().lines().map(String::from).collect()
    }
}
