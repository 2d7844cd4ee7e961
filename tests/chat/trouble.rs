//! Makes the sandbox's network fail the calls that a test names.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::testing::{Fault, NetworkConditions};
use serde_json::Value;

use crate::stage::Stage;

#[derive(Clone, Copy)]
pub enum Trouble {
    Refused,
    BadGateway,
    Reset,
    Unanswered,
    /// The call is carried out, and then the connection is reset.
    AnswerLost,
    Slow(Duration),
}

impl From<Trouble> for NetworkConditions {
    fn from(trouble: Trouble) -> Self {
        let failing = |fault| Self { fault: Some(fault), ..Self::default() };
        match trouble {
            Trouble::Refused => failing(Fault::ServerError),
            Trouble::BadGateway => failing(Fault::BadGateway),
            Trouble::Reset => failing(Fault::Reset),
            Trouble::Unanswered => failing(Fault::Silence),
            Trouble::AnswerLost => Self { is_performed: true, ..failing(Fault::Reset) },
            Trouble::Slow(there) => Self { request_delay: there, ..Self::default() },
        }
    }
}

impl Stage {
    /// From now on, the calls that `fit` meet this trouble. Returns the times at which they do.
    pub fn fail(
        &self,
        fit: impl Fn(&str, &Value) -> bool + Send + Sync + 'static,
        trouble: Trouble,
    ) -> Arc<Mutex<Vec<Duration>>> {
        let (times, clock) = (Arc::<Mutex<Vec<_>>>::default(), self.dependencies.clock.clone());
        let noted = times.clone();
        let weather = move |method: &str, given: &Value| {
            if !fit(method, given) {
                return NetworkConditions::default();
            }
            noted.lock().unwrap().push(clock.uptime());
            trouble.into()
        };
        self.sandbox.act(|world| world.set_network_faults(weather));
        times
    }

    pub fn calm(&self) {
        self.fail(|_, _| false, Trouble::Refused);
    }
}
