//! Which file of a crate uses which, and the circles among them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::modules::{Modules, Segments};

/// For each file, the files that define what it uses, each with the names of those items.
pub(crate) type Graph = BTreeMap<String, BTreeMap<String, BTreeSet<String>>>;

/// What a path leads to. One path can lead to both a module and a function.
enum Target {
    Module(Segments),
    Item { file: String, name: String },
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The look-ups under way, as imports may lead back to themselves.
    open: Vec<(Segments, String)>,
}

impl Resolver<'_> {
    /// Nothing is found for a path into another crate.
    fn resolve(&mut self, from: &[String], path: &[String]) -> Vec<Target> {
        let Some((first, rest)) = path.split_first() else { return vec![Target::Module(from.into())] };
        let found = match first.as_str() {
            "crate" => vec![Target::Module(Vec::new())],
            "super" => vec![Target::Module(from[..from.len().saturating_sub(1)].into())],
            "self" => vec![Target::Module(from.into())],
            name => self.look_up(from, name),
        };
        let has_module = found.iter().any(|target| matches!(target, Target::Module(_)));
        let follow = |target| match target {
            Target::Module(module) => self.resolve(&module, rest),
            _ if has_module && !rest.is_empty() => Vec::new(),
            item => vec![item],
        };
        found.into_iter().flat_map(follow).collect()
    }

    fn look_up(&mut self, within: &[String], name: &str) -> Vec<Target> {
        let child = [within, &[name.into()]].concat();
        let mut found = Vec::from_iter(self.modules.contains_key(&child).then_some(Target::Module(child)));
        let (module, key) = (&self.modules[within], (within.into(), name.into()));
        if module.defined.contains(name) {
            found.push(Target::Item { file: module.file.clone(), name: name.into() });
        } else if !self.open.contains(&key) {
            self.open.push(key);
            let is_imported = module.imports.iter().any(|(imported, _)| imported == name);
            for (imported, path) in &module.imports {
                if imported == name {
                    found.extend(self.resolve(within, path));
                } else if imported == "*" && !is_imported {
                    for target in self.resolve(within, path) {
                        if let Target::Module(source) = target {
                            found.extend(self.look_up(&source, name));
                        }
                    }
                }
            }
            self.open.pop();
        }
        found
    }
}

pub(crate) fn of(modules: &Modules) -> Graph {
    let (mut graph, mut resolver) = (Graph::new(), Resolver { modules, open: Vec::new() });
    for (path, module) in modules {
        let used = graph.entry(module.file.clone()).or_default();
        for target in module.mentions.iter().flat_map(|mention| resolver.resolve(path, mention)) {
            if let Target::Item { file, name } = target
                && file != module.file
            {
                used.entry(file).or_default().insert(name);
            }
        }
    }
    graph
}

/// Such as "a.rs uses B, C of b.rs".
pub(crate) fn describe(graph: &Graph, user: &str, used: &str) -> String {
    let names: Vec<&str> = graph[user][used].iter().map(String::as_str).collect();
    format!("{user} uses {} of {used}", names.join(", "))
}

/// Enough circles to name every file that is in one.
pub(crate) fn circles(graph: &Graph) -> Vec<String> {
    let (mut named, mut circles) = (BTreeSet::new(), Vec::new());
    for file in graph.keys() {
        if let Some(circle) = shortest_circle(graph, file).filter(|_| !named.contains(file.as_str())) {
            let steps: Vec<String> =
                circle.windows(2).map(|pair| describe(graph, pair[0], pair[1])).collect();
            circles.push(steps.join("; "));
            named.extend(circle);
        }
    }
    circles
}

fn shortest_circle<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut walks, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(walk) = walks.pop_front() {
        for next in graph[walk[walk.len() - 1]].keys().filter(|&next| seen.insert(next)) {
            let longer = [&walk[..], &[next.as_str()]].concat();
            if next == start {
                return Some(longer);
            }
            walks.push_back(longer);
        }
    }
    None
}
