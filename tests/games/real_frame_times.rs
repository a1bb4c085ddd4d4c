//! Smoothing, scored on captures of real games through a whole stepper.

use std::collections::BTreeMap;
use std::time::Duration;

use super::captures;
use crate::common::*;
use captures::Capture;
use scenes::smoothing_score::Scorer;
use steadystep::{EventQueue, Smoother};

#[derive(Clone, Copy, PartialEq)]
enum Smoothing {
    Off,
    /// A `Smoother` in front of the stepper, which knows nothing of ticks.
    WithoutTickLock,
    On,
}

struct Played {
    game_ms: f64,
    ticks: u64,
    held_ms: f64,
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn play(capture: &Capture, smoothing: Smoothing) -> Vec<Played> {
    let mut stepper = started(unlimited(fixed(60)).smoothing(smoothing == Smoothing::On));
    let mut smoother = Smoother::new();
    let frame = |mut delta| {
        if smoothing == Smoothing::WithoutTickLock {
            delta = smoother.smooth(delta);
        }
        let game_ms = millis(stepper.begin_frame_with(delta).game_delta());
        Played { game_ms, ticks: drain(&mut stepper), held_ms: stepper.held_back() * 1e3 }
    };
    capture.rows.iter().map(|row| row.frame).map(frame).collect()
}

fn rows_to_settle(capture: &Capture) -> usize {
    if capture.rows.len() > 1_000 { 240 } else { 10 }
}

/// Compares the time between two shown frames with the time animated between them. A loop learns
/// a delta only after showing that frame, so each frame is animated with the row before's.
fn squared_error(capture: &Capture, smoothing: Smoothing) -> f64 {
    let played = play(capture, smoothing);
    let shown: Vec<(usize, Duration)> = (rows_to_settle(capture)..capture.rows.len())
        .filter_map(|row| Some((row, capture.rows[row].display?)))
        .collect();
    let error = |pair: &[(usize, Duration)]| {
        let animated: f64 = played[pair[0].0..pair[1].0].iter().map(|frame| frame.game_ms).sum();
        (animated - millis(pair[1].1)).powi(2)
    };
    shown.windows(2).map(error).sum()
}

fn score(capture: &Capture, smoothing: Smoothing) -> f64 {
    (squared_error(capture, smoothing) / squared_error(capture, Smoothing::Off)).sqrt()
}

fn geometric_mean(scores: &[f64]) -> f64 {
    (scores.iter().map(|score| score.ln()).sum::<f64>() / scores.len() as f64).exp()
}

/// Prints the scores, and counts those that smoothing made clearly worse.
fn report(name: &str, scores: &[f64]) -> usize {
    let (count, mean) = (scores.len(), geometric_mean(scores));
    let worst = scores.iter().copied().fold(0.0, f64::max);
    let harmed = scores.iter().filter(|&&score| score > 1.05).count();
    println!("{name:44} {mean:.3} over {count:3}, at worst {worst:.3}, {harmed} over 1.05");
    harmed
}

#[test]
#[ignore = "needs a folder of captures, named by STEADYSTEP_CAPTURES"]
fn smoothing_helps_on_real_frame_times_and_never_does_much_harm() {
    let mut programs = BTreeMap::<String, Vec<f64>>::new();
    let (mut without_lock, mut farthest_ms) = (Vec::new(), 0.0_f64);
    for capture in captures::all() {
        let program = capture.name.split(".exe").next().unwrap().to_owned();
        programs.entry(program).or_default().push(score(&capture, Smoothing::On));
        without_lock.push(score(&capture, Smoothing::WithoutTickLock));
        for (row, frame) in play(&capture, Smoothing::On).iter().enumerate() {
            let mut recent = capture.rows[..=row].iter().rev().take(16);
            assert!(recent.any(|row| frame.held_ms.abs() <= millis(row.frame) + 1e-6));
            farthest_ms = farthest_ms.max(frame.held_ms.abs());
        }
    }
    let harmed: usize = programs.iter().map(|(program, scores)| report(program, scores)).sum();
    let scores: Vec<f64> = programs.into_values().flatten().collect();
    report("all", &scores);
    report("all, without the tick lock", &without_lock);
    println!("at most {farthest_ms:.1} ms from real time");

    let most = std::env::var("STEADYSTEP_MOST_SCORE").map_or(0.74, |most| most.parse().unwrap());
    assert!(geometric_mean(&scores) <= most && harmed <= scores.len() / 100);
}

#[test]
#[ignore = "needs a folder of captures, named by STEADYSTEP_CAPTURES"]
fn the_tick_lock_steadies_real_games_whose_frames_are_whole_ticks() {
    let (mut games, mut frames, mut odd) = (0, 0, [0; 3]);
    for capture in captures::all() {
        let rows = &capture.rows[capture.rows.len().min(240)..];
        let seconds = rows.iter().map(|row| row.frame).sum::<Duration>().as_secs_f64();
        let ticks = 60.0 * seconds / rows.len() as f64;
        if (ticks / ticks.round() - 1.0).abs() < 0.005 {
            let settings = [Smoothing::Off, Smoothing::WithoutTickLock, Smoothing::On];
            for (odd, smoothing) in odd.iter_mut().zip(settings) {
                let played = &play(&capture, smoothing)[240..];
                *odd += played.iter().filter(|frame| frame.ticks != ticks.round() as u64).count();
            }
            (games, frames) = (games + 1, frames + rows.len());
        }
    }
    println!("{games} captures average whole ticks. Of their {frames} frames, these run another");
    println!("number, unsmoothed, without the tick lock and with it: {odd:?}");
    assert!(odd[2] <= odd[1] && odd[1] <= odd[0]);
}

#[test]
fn a_score_compares_the_time_animated_with_the_time_shown() {
    let mut scorer = Scorer::default();
    for row in 0..2_000 {
        let delta = [ms(4), ms(6), ms(6), ms(4)][row % 4];
        scorer.add(delta, (row % 2 == 0).then_some(ms(10)));
    }
    let scores = scorer.scores().unwrap();
    assert_eq!((scores.same_row[1], scores.next_row[1]), (2.0, 0.0));
    assert!(scores.same_row[0] < 0.1 && scores.worst_drift_ms > 0.9);
    assert!(Scorer::default().scores().is_none());
}

/// How far out each hold of a key is, in milliseconds, when it is held for 103 ms again and again.
fn errors_of_held_keys(capture: &Capture) -> Vec<f64> {
    let mut stepper = started(unlimited(fixed(60)).smoothing(true));
    let mut events = EventQueue::<()>::new();
    let mut hand = (0..).flat_map(|press| [0, 103].map(|at| ms(251 * press + at))).peekable();
    let (mut now, mut landed) = (Duration::ZERO, Vec::new());
    for row in &capture.rows {
        now += row.frame;
        while let Some(at) = hand.next_if(|&at| at <= now) {
            events.push(at, ()).unwrap();
        }
        stepper.begin_frame_at(now);
        while let Some(tick) = stepper.next_tick() {
            let mut applied = landed.len();
            while let Some(part) = events.next_part(tick, &stepper, |()| applied += 1) {
                landed.resize(applied, part.start());
            }
        }
    }
    landed.chunks_exact(2).map(|hold| millis((hold[1] - hold[0]).abs_diff(ms(103)))).collect()
}

#[test]
#[ignore = "needs a folder of captures, named by STEADYSTEP_CAPTURES"]
fn a_key_is_held_for_its_own_time_with_smoothing() {
    let (mut holds, mut wrong) = (0, 0);
    for capture in captures::all() {
        let mut errors = errors_of_held_keys(&capture);
        errors.sort_by(f64::total_cmp);
        let Some(worst) = errors.last() else { continue };
        let out = errors.iter().filter(|&&error| error > 1e-3).count();
        let (name, count, rare) = (&capture.name, errors.len(), errors[errors.len() * 99 / 100]);
        println!("{name:36} {out} of {count} out, by {rare:.3} ms at p99 and {worst:.3} at worst");
        (holds, wrong) = (holds + count, wrong + out);
    }
    assert!(wrong <= holds / 100, "{wrong} of {holds} holds are out");
}
