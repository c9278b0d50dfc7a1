use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sprouts_rules::Lands;

use crate::{finish, report, start};

#[derive(Default)]
struct Node {
    label: Vec<String>,
    is_cut: bool,
    next: Vec<String>,
}

fn read(path: &Path) -> BTreeMap<String, Node> {
    let (text, mut nodes) = (fs::read_to_string(path).unwrap(), BTreeMap::<String, Node>::new());
    assert!(text.starts_with("digraph sprouts {") && text.ends_with("}\n"));
    for line in text.lines().map(|line| line.trim().trim_end_matches(';')) {
        if let Some((from, to)) = line.split_once(" -> ") {
            nodes.get_mut(from).unwrap().next.push(to.into());
        } else if let Some((name, rest)) = line.split_once(" [label=\"") {
            let label = rest.split('"').next().unwrap().split("\\n").map(String::from).collect();
            nodes.insert(name.into(), Node { label, is_cut: rest.contains("dashed"), next: Vec::new() });
        }
    }
    nodes
}

fn depth(nodes: &BTreeMap<String, Node>, name: &str) -> usize {
    nodes[name].next.iter().map(|next| 1 + depth(nodes, next)).max().unwrap_or(0)
}

#[test]
fn a_strategy_answers_every_move_to_the_end_of_the_game() {
    let folder = tempfile::tempdir().unwrap();
    for (options, first, last) in [("3", "win", "loss"), ("2", "loss", "loss"), ("3 --misere", "loss", "win")]
    {
        report(folder.path(), &format!("{options} --graph all.dot --depth 20"));
        let nodes = read(&folder.path().join("all.dot"));
        assert_eq!(nodes["n0"].label[1], first);
        for Node { label, is_cut, next } in nodes.values() {
            let position: Lands = label[0].parse().unwrap();
            let moves = Vec::from_iter(position.children(1000).unwrap().map(|child| child.census()));
            let drawn = Vec::from_iter(
                next.iter().map(|name| nodes[name].label[0].parse::<Lands>().unwrap().census()),
            );
            assert!(!is_cut && drawn.iter().all(|child| moves.contains(child)));
            assert!(next.iter().all(|name| nodes[name].label[1] != label[1]));
            match label[1].as_str() {
                outcome if moves.is_empty() => assert_eq!(outcome, last),
                "win" => assert_eq!(drawn.len(), 1),
                _ => assert!(moves.iter().all(|child| drawn.contains(child))),
            }
        }
    }
    report(folder.path(), "5 --graph cut.dot --depth 2");
    let nodes = read(&folder.path().join("cut.dot"));
    assert!(depth(&nodes, "n0") == 2 && nodes.values().all(|node| node.is_cut == node.next.is_empty()));
}

#[test]
fn a_proof_is_drawn_line_by_line() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for options in ["", " --misere"] {
        report(here, &format!("7 --no-book --proof 7.spr{options}"));
        let proof = fs::read_to_string(here.join("7.spr")).unwrap();
        let draw = |depth: usize| {
            assert_eq!(
                finish(start(here, &format!("verify 7 7.spr --graph 7.dot --depth {depth}{options}"))).0,
                Some(0)
            );
            read(&here.join("7.dot"))
        };
        let (all, top) = (draw(100), draw(2));
        assert!(all.values().all(|node| !node.is_cut) && top.values().any(|node| node.is_cut));
        assert!(top.len() > 2 && top.len() < all.len());
        for (name, node) in all.iter().filter(|(name, _)| *name != "n0") {
            assert!(node.next.iter().all(|next| all.contains_key(next)));
            let position = |text: &str| text.parse::<Lands>().unwrap().census();
            let line = proof.lines().nth(name[1..].parse::<usize>().unwrap() - 1).unwrap();
            assert_eq!(
                position(node.label[0].split(' ').nth(2).unwrap()),
                position(line.split(' ').next().unwrap())
            );
        }
    }
}
