//! Who is told of a step in private, where no group's message would reach them.

use super::{Home, PersonId, Phase, Post, Step, Table};

impl Step {
    /// Updates the private lobbies of those who have lost their seats, and alerts those who may now
    /// want to act. `by` needs no alert, since the step is theirs.
    pub(super) fn tell_guests(&mut self, before: &Table, by: Option<PersonId>) {
        let Some(old) = before.lobby().filter(|lobby| lobby.is_private(before.home)) else {
            return;
        };
        let was_seated = old.guests.iter().map(|guest| guest.person);
        let gone: Vec<_> = was_seated.filter(|&person| !self.table.seats(person)).collect();
        let to_alert = match &self.table.phase {
            // Their first hand takes the place of the lobby, and an edit would make no sound.
            Phase::Playing(state) => state.seats.people(),
            Phase::Lobby(lobby) if lobby.has_room() => {
                let ready = lobby.guests.iter().filter(|guest| !guest.presence.owes_an_answer());
                let ready = ready.map(|guest| guest.person).filter(|&person| Some(person) != by);
                let come = lobby.guests.last().filter(|_| lobby.guests.len() > old.guests.len());
                let cause = gone.first().copied().or(come.map(|guest| guest.person));
                let is_news =
                    cause.is_some_and(|person| self.table.guest_list.may_announce(person));
                // Only the host hears of an arrival.
                let cares = |&person: &PersonId| !gone.is_empty() || lobby.host() == Some(person);
                ready.filter(|person| is_news && cares(person)).collect()
            }
            _ => Vec::new(),
        };
        self.posts.extend(gone.into_iter().map(|person| Post::Unseated { person }));
        to_alert.into_iter().for_each(|person| self.alert(person));
    }

    /// A table by invitation has no chat. Each player gets its end, and an alert for a notice. Their
    /// hands show all the rest.
    pub(super) fn address_posts(&mut self, by: Option<PersonId>) {
        if self.table.home != Home::Invitation {
            return;
        }
        let people = self.table.match_state().map(|state| state.seats.people()).unwrap_or_default();
        let (own, common): (Vec<_>, Vec<_>) =
            self.posts.iter().partition(|post| post.place(Home::Invitation).is_some());
        self.posts = own;
        for (post, &person) in common.iter().flat_map(|&post| people.iter().map(move |p| (post, p)))
        {
            match post {
                Post::Notice if Some(person) != by => self.alert(person),
                _ => self.posts.extend(Post::ending_for(post, person)),
            }
        }
    }
}
