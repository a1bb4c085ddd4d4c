//! The contest between guesses at the display's beat.

use super::beat::Beat;
use super::jitter::Jitter;

/// How many frames each beat remembers: from a game that drifts to a display that doesn't.
const MEMORIES: [f64; 3] = [16.0, 128.0, 2_048.0];
/// How far behind the best a guess may fall, in jitters of error, so that it can soon come back.
const MOST_REGRET: f64 = 50.0;
/// The regret of a beat restarted from one frame, which has to earn its place.
const UNPROVEN: f64 = MOST_REGRET / 2.0;
/// The edge that each guess has over the one before, in jitters a frame: ties go to the steadier.
const STEADINESS_BONUS: f64 = 0.05;
/// The most jitter, in frames, in which a beat can be made out.
const MOST_JITTER: f64 = 2.0 / 3.0;
/// The most that is held, in frames. It leaves room within one frame for the tick lock.
const MOST_HELD: f64 = 0.875;

#[derive(Clone, Debug)]
pub(super) struct BeatContest {
    jitter: Jitter,
    /// The prediction if there is no beat: a frame like the last few.
    usual_delta: f64,
    beats: [Beat; 3],
    /// How much worse than the best each guess has done: first no beat, then each of `beats`.
    regrets: [f64; 4],
}

impl BeatContest {
    pub(super) fn new(delta: f64) -> Self {
        Self {
            jitter: Jitter::new(delta),
            usual_delta: delta,
            beats: [Beat::new(delta); 3],
            regrets: [0.0; 4],
        }
    }

    /// Learns from `delta` and its `change` from the last, and says how much to hold back after
    /// it, given what is `held` now.
    pub(super) fn time_to_hold(&mut self, delta: f64, change: f64, held: f64) -> f64 {
        let jitter = self.jitter.observe(change.abs(), self.beats[2].period());
        if jitter > MOST_JITTER * self.usual_delta {
            // Any beat would fit. This is how the end of a slow stretch looks.
            *self = Self { regrets: [0.0, UNPROVEN, UNPROVEN, UNPROVEN], ..Self::new(delta) };
            return 0.0;
        }
        // A miss within the jitter is no evidence against a guess.
        let penalty = |miss: f64| (miss / jitter).max(1.0);

        self.regrets[0] += penalty((delta - self.usual_delta).abs());
        // One hitch must not spoil the predictions after it.
        self.usual_delta += (delta.min(2.0 * self.usual_delta) - self.usual_delta) / 3.0;

        let mut holds = [0.0; 4];
        let mut bonus = 0.0;
        for (index, (beat, memory)) in self.beats.iter_mut().zip(MEMORIES).enumerate() {
            let fit = beat.follow(delta, held, jitter, memory);
            bonus += STEADINESS_BONUS;
            self.regrets[index + 1] += penalty(fit.miss) - bonus;
            let most = MOST_HELD * beat.period().min(self.usual_delta);
            // Running ahead is paid for by standing still, so it is bounded by this frame too.
            holds[index + 1] = fit.hold.min(most).max(-most.min(2.0 * delta));
        }

        let best = (0..4).min_by(|&a, &b| self.regrets[a].total_cmp(&self.regrets[b])).unwrap_or(0);
        let least = self.regrets[best];
        self.regrets = self.regrets.map(|regret| regret - least);
        self.restart_the_hopeless(delta);
        holds[best]
    }

    /// A beat that has fallen too far behind starts again from the next looser one.
    fn restart_the_hopeless(&mut self, delta: f64) {
        self.regrets[0] = self.regrets[0].min(MOST_REGRET);
        let mut looser = (Beat::new(delta), UNPROVEN);
        for (beat, regret) in self.beats.iter_mut().zip(&mut self.regrets[1..]) {
            if *regret > MOST_REGRET {
                (*beat, *regret) = looser;
            }
            looser = (*beat, *regret);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jitter_of_most_of_a_frame_starts_the_contest_afresh() {
        // The jitter is an eighth of the first delta: 1 ms.
        let mut guesses = BeatContest { usual_delta: 1.4e6, ..BeatContest::new(8e6) };
        assert_eq!(guesses.time_to_hold(1.3e6, 0.0, 5e5), 0.0);
        assert_eq!((guesses.regrets, guesses.usual_delta), ([0.0, 25.0, 25.0, 25.0], 1.3e6));
    }

    #[test]
    fn a_hitch_counts_as_two_usual_frames_and_no_more_than_a_frame_stays_held() {
        let mut guesses = BeatContest::new(6e6);
        assert_eq!(guesses.time_to_hold(1_004e6, 1e9, 9e6), 5.25e6);
        assert_eq!(guesses.usual_delta, 8e6);
    }
}
