//! Position strings, and the files that hold them.

use sprouts_rules::{Dice, Lands, MisereFile, NimberFile, Position, Rules, Variations};

fn read(text: &str) -> String {
    text.parse::<Lands>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn old_new_and_untidy_spellings_are_reduced_alike() {
    for (spellings, reduced) in [
        (&["12.AB|AB+0", "12.AB.}AB.}]0.}]!", " 0 + n(7)Z(9)|21.Z(7)Z(9) ! "][..], "0+12.AB|AB"),
        (&["0.0.0", "0*2.3.0", "0*3!"], "0*3"),
        (&["1a1a", "1m(1)13a"], "1a1a"),
        (&["222", "2.2.2", "aa2.A|A"], "222"),
        (&["ABC|ABC", "DEF|DEF"], "ABC|ABC"),
        (&["!", "2", "A|A+3"], "!"),
        (&["w.z.w", "0.w*2"], "w*2.0"),
        (&["zy(7)|y(7)2", "2y(1)|y(1)z"], "zy(1)|y(1)2"),
        (&["x(1)|x(1)1|1x(1)"], "1A|1A"),
    ] {
        spellings.iter().for_each(|spelling| assert_eq!(read(spelling), reduced, "{spelling}"));
    }
}

#[test]
fn faults_are_named_at_their_character() {
    for (text, place, cause) in [
        ("", 0, "no position"),
        ("0.x", 2, "not a symbol"),
        ("1x(1)|1x(1)", 1, "only twice"),
        ("y(1)|y(1)|y(1)", 10, "third time"),
        ("zw", 1, "by itself"),
        ("y(1)ay(1)a", 9, "plane"),
        ("x(1)y(1)x(2)|x(1)x(2)x(3)|x(1)x(2)x(3)|x(3)y(1)", 0, "plane"),
        ("0..1", 2, "missing"),
        ("0|", 2, "stops short"),
        ("0*", 1, "number must follow"),
        ("10", 1, "by itself"),
        ("1a1", 1, "only once"),
        ("1A+1A", 1, "only once"),
        ("1A|1A|1A", 7, "third time"),
        ("A1A1", 2, "two different regions"),
        ("0*3@1", 3, "genus"),
        ("0!0", 2, "nothing may follow"),
        ("m(1", 0, "not closed"),
        ("0*100.0*29", 6, "at most 384 lives"),
        ("abab", 3, "plane"),
        ("ABCD|ACBD", 8, "plane"),
        ("0.A.B|0.AB", 9, "plane"),
        ("aAaB|AB", 6, "plane"),
        ("ABC|DEF|GHI|ADG|BEH|CFI", 22, "plane"),
    ] {
        let error = text.parse::<Lands>().unwrap_err();
        assert!(
            error.cause.contains(cause)
                && (error.place == place || cause == "plane" && error.place < text.len()),
            "{text}: {error}"
        );
    }
    assert!("3".repeat(10_001).parse::<Lands>().unwrap_err().cause.contains("at most 10000"));
}

#[test]
fn every_position_of_a_game_reads_back() {
    for seed in 0..100 {
        let mut variations = Variations::standard(1 + seed as usize % 40);
        variations.start_lines = if seed % 3 == 0 { 4 } else { 3 };
        let (mut position, mut dice) = (Position::start(Rules::new(variations).unwrap()), Dice::new(seed));
        while let Some(next) = position.sample_move(&mut dice) {
            position.play(&next).unwrap();
            let lands = position.lands().unwrap();
            let lives = |lands: &Lands| lands.iter().map(|land| land.lives()).sum::<usize>();
            let again: Lands = lands.to_string().parse().unwrap_or_else(|error| panic!("{lands}: {error}"));
            assert_eq!((again.len(), lives(&again)), (lands.len(), lives(&lands)));
        }
    }
}

/// A connected map is planar exactly when Euler's formula holds for some mirroring of its regions.
#[test]
fn planarity_agrees_with_eulers_formula() {
    let (mut dice, mut verdicts) = (Dice::new(1), [0; 2]);
    for _ in 0..4000 {
        let count = 2 + dice.below(5);
        let mut regions = vec![Vec::new(); count];
        let edges = count - 1 + dice.below(6);
        for edge in 0..edges {
            let a = if edge + 1 < count { edge + 1 } else { 1 + dice.below(count - 1) };
            regions[a].push(2 * edge);
            regions[dice.below(a)].push(2 * edge + 1);
        }
        regions.iter_mut().for_each(|ends| dice.shuffle(ends));
        let is_planar = (0..1 << count).any(|mirrored| {
            let mut next = vec![None; 2 * edges];
            for (index, ends) in regions.iter().enumerate() {
                let step = if mirrored >> index & 1 == 1 { ends.len() - 1 } else { 1 };
                (0..ends.len())
                    .for_each(|place| next[ends[place] ^ 1] = Some(ends[(place + step) % ends.len()]));
            }
            let faces = (0..2 * edges)
                .filter(|&end| std::iter::successors(Some(end), |&end| next[end].take()).count() > 1);
            count + faces.count() == edges + 2
        });
        let letters =
            |ends: &Vec<usize>| ends.iter().map(|end| char::from(b'A' + (end / 2) as u8)).collect::<String>();
        let text = regions.iter().map(letters).collect::<Vec<_>>().join("|");
        assert_eq!(text.parse::<Lands>().is_ok(), is_planar, "{text}");
        verdicts[usize::from(is_planar)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn nimber_files_may_be_untidy_and_bad_lines_are_numbered() {
    let read = |text: &[u8]| {
        NimberFile::new(text)
            .map(|claim| claim.map(|c| (c.lands.to_string(), c.nimber)))
            .collect::<Result<Vec<_>, _>>()
    };
    let untidy = "\u{feff}Results of 3 May\r\n\r\n[Positions+Nimber]\r\n\r\n 0*3\t1 \r\n12\u{a0}1";
    assert_eq!(read(untidy.as_bytes()).unwrap(), [("0*3".into(), 1), ("12".into(), 1)]);
    for (text, message) in [
        (&b"0 0"[..], "line 1: the file must begin"),
        (b"\nA title\nand no more", "line 2: the file must begin"),
        (b"0 0\n[Positions+Nimber]", "line 1: the file must begin"),
        (b"[WinLoss_Misere:Losing_Position]\n0", "line 1: [WinLoss_Misere:Losing_Position] is another kind"),
        (b"[Positions+Nimber]\n\n0", "line 3: a line must be"),
        (b"[Positions+Nimber]\n0.a 1", "line 2: at character 3"),
        (b"[Positions+Nimber]\n0 -1", "line 2: the nimber"),
        (b"\xff\xfe[\0", "line 1: it is not UTF-8"),
        (&[b'0'; 20_000], "line 1: it is longer"),
    ] {
        assert!(read(text).unwrap_err().to_string().starts_with(message), "{:?}", read(text));
    }
}

#[test]
fn misere_files_may_be_untidy_or_glops_and_bad_lines_are_numbered() {
    let read = |text: &str| MisereFile::new(text.as_bytes()).collect::<Result<Vec<_>, _>>();
    let tidy = read("[Sprouts_Misere:1]\ntree-lives 9\nt1 = t0 t0'\n0*4 t1' *1\n").unwrap();
    assert_eq!(
        read("\u{feff}[Sprouts_Misere:1]\r\n tree-lives\t9\r\nt1  = t0 t0' \r\n0*4 t1' *1").unwrap(),
        tidy
    );
    assert_eq!(read("[WinLoss_Misere:Losing_Position]\n0*2\n0*2+0\n").unwrap().len(), 2);
    assert!(read("[Sprouts_Misere:2]").unwrap_err().cause.contains("another kind or version"));
    let tall: String = (1..400).map(|tree| format!("t{tree} = t{}\n", tree - 1)).collect();
    for (lines, message) in [
        ("t2 = t0", "line 2: the next tree to be defined is t1"),
        ("t1 = t1", "line 2: t1 is used before"),
        ("0 x", "line 2: \"x\" is not the name of a tree"),
        ("0 *x", "line 2: the heap must be"),
        ("tree-lives 17", "line 2: tree-lives must"),
        ("0\ntree-lives 9", "line 3: tree-lives must"),
        (&tall, "line 386: no game lasts"),
    ] {
        let error = read(&format!("[Sprouts_Misere:1]\n{lines}")).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
