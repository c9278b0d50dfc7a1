//! A move with its picture, and the motion that leads there.

use sprouts_drawing::{Draft, Picture, Point};
use sprouts_rules::Move;

use crate::model::Verdict;
use crate::protocol::{Frame, Motion};

pub(crate) struct Played {
    pub(crate) made: Move,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) picture: Picture,
    pub(crate) motion: Motion,
}

impl Played {
    pub(crate) fn new(draft: Draft, at: Option<Point>, eases: bool, traced: bool) -> Self {
        // A person has already seen the picture make way.
        let mut pictures = if traced { draft.making_way().to_vec() } else { Vec::new() };
        let (made, new_line) = (draft.made().clone(), Some(pictures.len()));
        let drawn = draft.finish(at);
        let easing = if eases { drawn.ease_apart() } else { Vec::new() };
        let picture = easing.last().unwrap_or(&drawn).clone();
        pictures.extend([drawn].into_iter().chain(easing));
        Self { made, verdict: None, picture, motion: Motion { frames: frames(&pictures), new_line, traced } }
    }
}

pub(crate) fn frames(pictures: &[Picture]) -> Vec<Frame> {
    let mut before = Vec::new();
    let frame = |picture: &Picture| {
        let now = [picture.given_ink(), picture.ink()].concat();
        let changed = |(line, ink): (usize, &String)| (before.get(line) != Some(ink)).then(|| ink.clone());
        let ink = now.iter().enumerate().map(changed).collect();
        before = now;
        let arms = if picture.rules().brussels { picture.arms() } else { Vec::new() };
        Frame { spots: picture.spots().to_vec(), arms, ink }
    };
    pictures.iter().map(frame).collect()
}
