//! `alenkin health`: a health check for a container that holds no other program.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    time::Duration,
};

use super::{block_on, environment, print};
use crate::app::config::MONITOR_LISTEN;

const ANSWER_WITHIN: Duration = Duration::from_secs(5);

pub fn run() -> Result<(), String> {
    let address = environment::config_for(MONITOR_LISTEN)?.monitor;
    let mut address =
        address.ok_or(format!("{MONITOR_LISTEN} is not set: set it as the bot has it"))?;
    address.set_ip(match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        named => named,
    });
    let asking = async {
        let client = reqwest::Client::builder().no_proxy().timeout(ANSWER_WITHIN).build()?;
        let answer = client.get(format!("http://{address}/healthz")).send().await?;
        Ok::<_, reqwest::Error>((answer.status().is_success(), answer.text().await?))
    };
    block_on(async {
        match asking.await {
            Ok((true, report)) => print(report.trim()),
            Ok((false, report)) => Err(report.trim().replace('\n', "; ")),
            Err(_) => Err(format!("nothing answers on {address}: is the bot running?")),
        }
    })
}
