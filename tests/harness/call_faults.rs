//! Makes the sandbox's network fail the calls that a test names.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use alenkin::testing::{Fault, NetworkConditions};
use serde_json::Value;

use super::*;

#[derive(Clone, Copy)]
pub enum CallFault {
    Refused,
    BadGateway,
    Reset,
    Unanswered,
    /// The call is carried out, and then the connection is reset.
    AnswerLost,
    Slow(Duration),
}

impl From<CallFault> for NetworkConditions {
    fn from(fault: CallFault) -> Self {
        let failing = |fault| Self { fault: Some(fault), ..Self::default() };
        match fault {
            CallFault::Refused => failing(Fault::ServerError),
            CallFault::BadGateway => failing(Fault::BadGateway),
            CallFault::Reset => failing(Fault::Reset),
            CallFault::Unanswered => failing(Fault::Silence),
            CallFault::AnswerLost => Self { is_performed: true, ..failing(Fault::Reset) },
            CallFault::Slow(request_delay) => Self { request_delay, ..Self::default() },
        }
    }
}

impl TestEnv {
    /// From now on, each call that `fit` accepts gets this fault. Returns the times of those calls.
    pub fn fail(
        &self,
        fit: impl Fn(&str, &Value) -> bool + Send + Sync + 'static,
        fault: CallFault,
    ) -> Arc<Mutex<Vec<Duration>>> {
        let (times, clock) = (Arc::<Mutex<Vec<_>>>::default(), self.dependencies.clock.clone());
        let noted = times.clone();
        let network_faults = move |method: &str, given: &Value| {
            if !fit(method, given) {
                return NetworkConditions::default();
            }
            noted.lock().unwrap().push(clock.uptime());
            fault.into()
        };
        self.sandbox.act(|world| world.set_network_faults(network_faults));
        times
    }

    /// From now on, every call succeeds.
    pub fn clear_faults(&self) {
        self.fail(|_, _| false, CallFault::Refused);
    }
}
