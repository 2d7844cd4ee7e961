//! This build against another, such as the last release. They play by turns, so that both meet the
//! same machine.

use crate::{
    Cost, SILENCE, STEADY, TABLES, app, idle_mib,
    load::{Load, Pace},
    percentile,
    process::binary_in,
    seated, seconds,
};

const TURNS: usize = 3;

pub async fn compare() {
    let Some(binary) = binary_in("BASELINE") else {
        return println!("BASELINE names no other build, so nothing is compared.");
    };
    let baseline = async || {
        let mut load = Load::new().await;
        load.options.binary = binary.clone();
        load
    };
    let idle = [idle_mib(baseline().await).await, idle_mib(Load::with_app().await).await];
    println!(
        "Idle: the baseline {:.1} MiB, this build with the app on {:.1} MiB",
        idle[0], idle[1]
    );

    let mut loads =
        [seated(baseline().await, TABLES).await, seated(Load::new().await, TABLES).await];
    let (mut steady, mut flat, mut in_app) =
        ([Cost::default(); 2], [Cost::default(); 2], Cost::default());
    for _ in 0..TURNS {
        for (load, cost) in loads.iter_mut().zip(&mut steady) {
            load.waits.window = load.now()..load.now() + seconds(10);
            cost.add(load, STEADY, seconds(10)).await;
            rest(load).await;
        }
    }
    for ((name, load), cost) in ["the baseline", "this build"].iter().zip(&mut loads).zip(steady) {
        let [p50, p99] = [0.5, 0.99].map(|share| 1e3 * percentile(&mut load.waits.prompts, share));
        println!("At a steady pace, {name}: {cost}; tap to prompt, ms: p50 {p50:.1}, p99 {p99:.1}");
    }
    println!("  CPU a move is {:.2} of the baseline's", steady[1].cpu_ms() / steady[0].cpu_ms());

    let (mut app_load, mut crowd) = app::seated().await;
    for _ in 0..TURNS {
        for (load, cost) in loads.iter_mut().zip(&mut flat) {
            cost.add(load, Pace::Flat, seconds(7)).await;
            rest(load).await;
        }
        in_app.add_in_app(&mut app_load, &mut crowd, Pace::Flat, seconds(7)).await;
    }
    println!("Flat out, the baseline's chat: {}", flat[0]);
    println!("Flat out, this build's chat: {}", flat[1]);
    println!("Flat out, this build's app: {in_app}");
    println!("  the app makes {:.2} times the baseline's moves", in_app.rate() / flat[0].rate());
}

/// Lets a bot finish its work before the other's turn.
async fn rest(load: &mut Load) {
    load.advance(|_| 0).await;
    load.wait_for_silence(SILENCE).await;
}
