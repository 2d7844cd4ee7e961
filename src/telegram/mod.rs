//! The chat face: it parses updates, calls the service, and draws what the service answers.
//!
//! An update comes through `inbound` to `handlers`. Whatever the bot says is drawn by `render`, paced by
//! `outbound` and sent by `client`.

pub mod action;
pub mod client;
pub mod departures;
mod handlers;
pub mod inbound;
pub mod outbound;
pub mod owner_alerts;
pub mod profile;
#[cfg(test)]
mod properties;
pub mod reminders;
pub mod render;
pub mod typed;

use std::sync::Arc;

use url::Url;

use crate::{
    runtime::{Clock, Metrics, Tasks},
    service::Service,
};
use client::Api;
use handlers::Admins;
use inbound::{DoubleTaps, LateMessages, RateLimits};
use outbound::{Inbox, Outbound, Unpaced};

/// What the parts of the chat face share.
pub struct Bot {
    pub api: Api,
    pub service: Arc<Service>,
    pub outbound: Outbound,
    pub tasks: Tasks,
    /// The address of the graphic table, if there is one.
    pub app_url: Option<Url>,
    unpaced: Unpaced,
    clock: Clock,
    metrics: Metrics,
    admins: Admins,
    late: LateMessages,
    /// `None` lifts the limits on a person's inputs.
    limits: Option<RateLimits>,
    /// `None` lets a double tap count twice.
    double_taps: Option<DoubleTaps>,
}

impl Bot {
    pub fn new(
        api: Api,
        service: Arc<Service>,
        tasks: Tasks,
        metrics: Metrics,
        ignores_double_taps: bool,
        app_url: Option<Url>,
    ) -> (Arc<Self>, Inbox) {
        let ((outbound, inbox), clock) =
            (Outbound::new(service.clone(), tasks.clone()), service.clock().clone());
        let bot = Self {
            unpaced: Unpaced::new(api.clone(), clock.clone(), tasks.clone(), metrics.clone()),
            admins: Admins::default(),
            late: LateMessages::default(),
            limits: service.policy.has_limits.then(RateLimits::default),
            double_taps: ignores_double_taps.then(DoubleTaps::default),
            api,
            service,
            outbound,
            tasks,
            clock,
            metrics,
            app_url,
        };
        (Arc::new(bot), inbox)
    }
}
