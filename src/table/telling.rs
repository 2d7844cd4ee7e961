//! Who is told of a step in private, where no group's message would reach them.

use super::{Home, PersonId, Phase, Post, Step, Table};

impl Step {
    /// Updates the private lobbies of those who have lost their seats, and alerts those who may now
    /// want to act. `by` needs no alert, since the step is theirs.
    pub(super) fn tell_guests(&mut self, before: &Table, by: Option<PersonId>) {
        let Some(old) = before.lobby().filter(|lobby| lobby.is_private(before.home)) else {
            return;
        };
        let gone = old.guests.iter().filter(|guest| !self.table.seats(guest.person));
        let gone: Vec<_> = gone.map(|guest| Post::Unseated { person: guest.person }).collect();
        let to_alert = match &self.table.phase {
            // Their first hand takes the place of the lobby, and an edit would make no sound.
            Phase::Playing(state) => state.seats.people(),
            Phase::Lobby(lobby) if lobby.has_room() && !gone.is_empty() => {
                let ready = lobby.guests.iter().filter(|guest| !guest.presence.owes_an_answer());
                ready.map(|guest| guest.person).filter(|&person| Some(person) != by).collect()
            }
            Phase::Lobby(lobby) if lobby.has_room() && lobby.guests.len() > old.guests.len() => {
                Vec::from_iter(lobby.host().filter(|&host| Some(host) != by))
            }
            _ => Vec::new(),
        };
        self.posts.extend(gone);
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
