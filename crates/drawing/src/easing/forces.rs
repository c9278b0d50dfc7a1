//! One step of the relaxation.
//!
//! No step can make a crossing: a node and both ends of a segment each move less than half of the gap
//! between them (after Bertault's PrEd), and pairs that are not contacts are too far apart to meet.

use kurbo::Vec2;

use super::aims::Aim;
use super::contacts::{Contacts, DRIFT};
use super::remesh::LONGEST;
use super::rods::Rods;
use crate::geometry::{nearest, norm, unit};

/// How the forces weigh against the push across a dead gap, which weighs 1.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// The further push across a region with a move left.
    live: f64,
    /// The pull that shortens lines.
    tension: f64,
    /// The stiffness that smooths them.
    bending: f64,
    /// The pressure in a region that has less area than it wants.
    pressure: f64,
}

pub(super) const SETTLING: Weights = Weights { live: 0.12, tension: 0.3, bending: 3.0, pressure: 1.0 };
pub(super) const TIGHTENING: Weights = Weights { bending: 0.3, ..ROUTING };
pub(super) const ROUTING: Weights = Weights { live: 0.1, tension: 0.3, bending: 3.0, pressure: 0.7 };

/// The weight of the push from the sheet's edge, which bears all the lines inside.
const EDGE: f64 = 6.0;

/// The weight of the force that opens angles.
const OPENING: f64 = 3.0;

/// The weight of the force that holds a line to its arm.
const SQUARING: f64 = 8.0;

/// The length, in dead spacings, at which a strand has no tension.
const SLACK_LENGTH: f64 = 4.5;

/// The share of its last step that a node keeps.
const MOMENTUM: f64 = 0.85;

/// The share of a gap that one side may move in a step.
const SAFE_SHARE: f64 = 0.4;

#[derive(Clone, Copy)]
struct Load {
    force: Vec2,
    stiffness: f64,
    /// The narrowest gap that the node has a part in.
    gap: f64,
}

impl Load {
    fn add(&mut self, force: Vec2, stiffness: f64) {
        self.force += force;
        self.stiffness += stiffness;
    }
}

/// Moves the warm nodes, and returns the longest step taken.
pub(super) fn step(rods: &mut Rods, contacts: &Contacts, weights: Weights) -> f64 {
    let mut loads = vec![Load { force: Vec2::ZERO, stiffness: 0.0, gap: f64::INFINITY }; rods.places.len()];
    repel(rods, contacts, weights, &mut loads);
    straighten(rods, contacts, weights, &mut loads);
    inflate(rods, contacts, weights, &mut loads);
    open_angles(rods, contacts, &mut loads);
    square_crosses(rods, contacts, &mut loads);

    let (drift, mut longest) = (0.99 * DRIFT * rods.spacing.dead, 0.0f64);
    for (node, load) in loads
        .iter_mut()
        .enumerate()
        .filter(|&(node, _)| rods.warmth[node] > 0.0 && contacts.is_searched[node])
    {
        let p = rods.places[node];
        for (gap, inward) in [
            (p.x, (1.0, 0.0)),
            (p.y, (0.0, 1.0)),
            (rods.size.x - p.x, (-1.0, 0.0)),
            (rods.size.y - p.y, (0.0, -1.0)),
        ] {
            if gap < 2.0 * contacts.margin {
                let (push, stiffness) = push(gap, contacts.margin);
                load.add(Vec2::from(inward) * (EDGE * push), EDGE * stiffness);
                load.gap = load.gap.min(gap);
            }
        }
        let warmth = rods.warmth[node];
        let mut step =
            (rods.speeds[node] * MOMENTUM + load.force / load.stiffness.max(1.0)) * (warmth * (2.0 - warmth));
        step = at_most(step, SAFE_SHARE * load.gap);
        // Pulling back towards the origin shortens the step, so it stays safe.
        let strayed = p + step - contacts.origins[node];
        let place = contacts.origins[node] + at_most(strayed, drift);
        (rods.places[node], rods.speeds[node]) = (place, place - p);
        longest = longest.max((place - p).hypot2());
    }
    longest.sqrt()
}

fn at_most(step: Vec2, length: f64) -> Vec2 {
    if step.hypot2() > length * length { step * (length / norm(step)) } else { step }
}

/// The push across a gap and its stiffness. It has no bound as the gap closes, so the tightest wins.
fn push(gap: f64, want: f64) -> (f64, f64) {
    if gap >= want {
        return (0.0, 0.0);
    }
    let squeeze = want / gap.max(1e-9);
    ((want - gap) * squeeze * squeeze, squeeze * squeeze * (2.0 * squeeze - 1.0))
}

fn repel(rods: &Rods, contacts: &Contacts, weights: Weights, loads: &mut [Load]) {
    for contact in &contacts.pairs {
        let (node, [a, b]) = (contact.node as usize, contact.ends.map(|end| end as usize));
        let (along, away) = nearest(rods.places[node], [rods.places[a], rods.places[b]]);
        let gap = norm(away);
        if !rods.crossing {
            [node, a, b].into_iter().for_each(|part| loads[part].gap = loads[part].gap.min(gap));
        }
        let [narrow, wide] = contact.wants.map(f64::from);
        if gap < wide {
            let (hard, soft) = (push(gap, narrow), push(gap, wide));
            let [near, far] = [f64::from(contact.weights[0]), f64::from(contact.weights[1]) * weights.live];
            let force = away * ((near * hard.0 + far * soft.0) / gap.max(1e-9));
            let stiffness = near * hard.1 + far * soft.1;
            loads[node].add(force, stiffness);
            loads[a].add(force * (along - 1.0), stiffness * (1.0 - along));
            loads[b].add(force * -along, stiffness * along);
        }
    }
}

/// Turns apart two lines that leave a spot at an acute angle.
fn open_angles(rods: &Rods, contacts: &Contacts, loads: &mut [Load]) {
    for &[spot, a, b] in &contacts.forks {
        let [to_a, to_b] = [a, b].map(|node| rods.places[node as usize] - rods.places[spot as usize]);
        let cosine = unit(to_a).dot(unit(to_b));
        if cosine > 0.0 {
            let turn = OPENING * cosine * cosine * to_a.cross(to_b).signum();
            loads[a as usize].add(to_a.turn_90() * -turn, OPENING * cosine);
            loads[b as usize].add(to_b.turn_90() * turn, OPENING * cosine);
            loads[spot as usize].add((to_a - to_b).turn_90() * turn, OPENING * cosine);
        }
    }
}

/// Turns each line at a cross towards its arm.
fn square_crosses(rods: &Rods, contacts: &Contacts, loads: &mut [Load]) {
    for &Aim { spot, node, direction } in &contacts.aims {
        let step = rods.places[node] - rods.places[spot];
        let pull = step.turn_90() * (unit(step).cross(direction) * SQUARING);
        loads[node].add(pull, SQUARING);
        loads[spot].add(-pull, SQUARING);
    }
}

/// Pushes outwards in small regions, which tension would otherwise shrink to specks.
fn inflate(rods: &Rods, contacts: &Contacts, weights: Weights, loads: &mut [Load]) {
    for strand in &rods.strands {
        let pressure =
            weights.pressure * (contacts.shortfalls[strand.faces[0]] - contacts.shortfalls[strand.faces[1]]);
        for pair in strand.nodes.windows(2).filter(|_| pressure != 0.0) {
            let left = (rods.places[pair[1] as usize] - rods.places[pair[0] as usize]).turn_90();
            pair.iter()
                .for_each(|&node| loads[node as usize].add(left * (-0.5 * pressure), 0.5 * pressure.abs()));
        }
    }
}

/// Tension along every strand, and stiffness along every line, also through the spot in its middle.
fn straighten(rods: &Rods, contacts: &Contacts, weights: Weights, loads: &mut [Load]) {
    let place = |node: u32| rods.places[node as usize];
    // A long segment acts as a row of short ones would.
    let fine = LONGEST * rods.spacing.step;
    let fineness = |step: Vec2| if step.hypot2() > fine * fine { fine / norm(step) } else { 1.0 };
    let flex = |nodes: [u32; 3], [back, on]: [Vec2; 2], [before, after]: [f64; 2], loads: &mut [Load]| {
        let stiffness = weights.bending * before.min(after);
        let kink = (back * before + on * after) * stiffness;
        for (node, share) in nodes.into_iter().zip([-before, before + after, -after]) {
            loads[node as usize].add(kink * share, stiffness * (before + after) * share.abs());
        }
    };
    let bend = |nodes: [u32; 3], loads: &mut [Load]| {
        let [back, on] = [nodes[0], nodes[2]].map(|end| place(end) - place(nodes[1]));
        flex(nodes, [back, on], [fineness(back), fineness(on)], loads);
    };
    for (index, strand) in rods.strands.iter().enumerate() {
        if strand.nodes.iter().all(|&node| rods.warmth[node as usize] == 0.0) {
            continue;
        }
        // A short strand pushes its spots apart instead.
        let squeeze = SLACK_LENGTH * rods.spacing.dead / contacts.lengths[index];
        let tension = weights.tension * (1.0 - squeeze * squeeze).max(-2.5);
        let mut last: Option<(u32, Vec2, f64)> = None;
        for pair in strand.nodes.windows(2) {
            let step = place(pair[1]) - place(pair[0]);
            let share = fineness(step);
            loads[pair[0] as usize].add(step * (share * tension), share * weights.tension);
            loads[pair[1] as usize].add(step * (share * -tension), share * weights.tension);
            if let Some((node, back, before)) = last.replace((pair[0], -step, share)) {
                flex([node, pair[0], pair[1]], [back, step], [before, share], loads);
            }
        }
        if index > rods.given && (index - rods.given) % 2 == 1 {
            let first_half = &rods.strands[index - 1].nodes;
            bend([first_half[first_half.len() - 2], strand.nodes[0], strand.nodes[1]], loads);
        }
    }
    contacts.joints.iter().for_each(|&[spot, a, b]| bend([a, spot, b], loads));
}
