//! Club notation, read and written.

use sprouts_rules::*;

fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The record of a text, without its comments and marks.
fn bare(text: &str) -> String {
    let mut record = read(text);
    (0..=record.moves().len()).for_each(|played| record.annotate(played, Note::default()));
    record.to_string()
}

fn refusal(text: &str) -> String {
    text.parse::<Record>().unwrap_err().to_string()
}

fn assert_gives(text: &str, position: &str) {
    let lands = read(text).position().lands().unwrap();
    assert!(lands.census() == position.parse::<Lands>().unwrap().census(), "{text} gives {lands}");
}

/// What any two positions that differ only by mirrored regions and dead spots have in common, spot by spot.
fn survey(position: &Position) -> (Vec<(u8, Vec<Spot>)>, Option<Census>) {
    let spots = position.spots().map(|spot| (position.lives(spot), position.reach(spot)));
    (spots.collect(), position.lands().map(|lands| lands.census()))
}

#[test]
fn whatever_is_written_reads_back_in_every_variation() {
    let (mut dice, mut marked) = (Dice::new(1), 0);
    for game in 0..4000 {
        let mut variations = Variations::standard(if game % 200 == 0 { 30 } else { 1 + dice.below(8) });
        (variations.start_lines, variations.new_lines) = [(3, 3), (3, 3), (4, 3), (4, 4)][dice.below(4)];
        (variations.misere, variations.crossing) = (dice.coin(), dice.below(8) == 0);
        variations.players = [2, 2, 2, 3, 6][dice.below(5)];
        variations.move_limit = (dice.below(4) == 0).then(|| 1 + dice.below(30));
        let mut record = Record::new(Rules::new(variations).unwrap());
        // Most games stop early, as every position at the very end is the same.
        for _ in 0..dice.below(4 * variations.spots + 2) {
            let Some(next) = record.position().sample_move(&mut dice).filter(|_| !record.is_over()) else {
                break;
            };
            record.play(&next).unwrap();
            if dice.below(25) == 0 {
                let _ = record.resign(dice.below(variations.players));
            }
        }
        let (text, back) = (record.to_string(), read(&record.to_string()));
        assert_eq!(back.position().rules(), record.position().rules(), "{text}");
        assert!(survey(back.position()) == survey(record.position()), "{text}");
        assert_eq!((back.resignations(), back.to_string()), (record.resignations(), text.clone()));
        marked += usize::from(text.contains('!'));
    }
    assert!((100..2000).contains(&marked), "{marked}");
}

#[test]
fn every_move_of_a_position_reads_back() {
    let mut dice = Dice::new(2);
    for _ in 0..30 {
        let mut record = Record::new(Rules::standard(5).unwrap());
        while let Some(played) = record.position().sample_move(&mut dice) {
            for next in record.position().moves() {
                let mut longer = record.clone();
                longer.play(&next).unwrap();
                assert!(
                    survey(read(&longer.to_string()).position()) == survey(longer.position()),
                    "{longer}"
                );
            }
            record.play(&played).unwrap();
        }
    }
}

#[test]
fn the_conventions_of_club_players_are_followed() {
    assert_gives("4 1(5)1 1(6)5", "0*3");
    assert_gives("4+ 1(5)1[2] 1(6@2)5", "0.2+0*2");
    assert_gives("6- 1(7)2 1(8)1[2,3]", "1aAa.0|0*3.A");
    assert_gives("6- 1(7)2 1(8)1[3]", "1aAa.0*3|0.A");
    // One spot stands for its whole boundary, and for its side of the line's own.
    assert_gives("5+ 1(6)2 3(7)3[6]", "1a1a.AB|0*2.AB");
    assert_gives("3+ 1(4)2 1(5)1[4]", "1aAa|0.A");
}

#[test]
fn club_players_get_no_marks_where_mirror_images_are_all_the_doubt() {
    let text = "4+ 1(5)2 3(6)5 1(7)1[4]";
    assert_eq!(read(text).to_string(), text);
    assert_eq!(read("2+ {v1 lines=4 crossing}").to_string(), "2+ {v1 crossing lines=4 move-limit=16}");
}

#[test]
fn a_players_own_wording_is_kept() {
    for text in ["6+ 1(7)1[2-6]", "6+ 1(7)2 1(8)1[2-3]", "6+ 1(7)1[2] 1(8@4)7"] {
        assert_eq!(read(text).to_string(), text);
    }
}

#[test]
fn untidy_records_read_like_clean_ones() {
    let clean = "7- (Jean-Luc - Bo Li, Cup 2) 1(8)1[2-4] 2(9)3 1(10@2)8 II";
    assert_eq!(read(clean).to_string(), clean);
    for untidy in [
        "\u{feff}7\u{2013}\u{a0}(Jean-Luc* \u{2013} Bo Li,\r\n Cup 2)\r\n\r\n1(8)1[2\u{2013}4]\t2(9)3\r\n1(10@2)8\r\nII\r\n",
        "(L1) Game 3 of 2011: 7 - (Jean-Luc - Bo  Li*, Cup 2) 1. 1(8)1[4,2&3]? ... 2. 2(9)3. I like 3 (or 4) dots: 1(10@2)8, II.",
        "7-(Jean-Luc - Bo Li,Cup 2) 1 (8) 1 [ 2, 3 - 4 ] 2(9)3 [forced] 1( 10 @ 2 )8 II wins",
    ] {
        assert_eq!(bare(untidy), clean);
    }
    assert_eq!(read("3+ 1(4)2 I think so").resignations(), []);
    assert_eq!(read("3+ (A-B*) 1(4)2 I").resignations(), [(1, 1)]);
}

#[test]
fn no_name_can_pass_for_moves_or_rules() {
    let names = ["a) 1(4)2 (b".into(), "x - y, {v1 crossing} II*".into()];
    let record = Record::new(Rules::standard(3).unwrap()).with_names(&names, "9+ 1(10)2");
    let back = read(&record.to_string());
    assert_eq!((back.names(), back.event(), back.moves()), (record.names(), record.event(), &[][..]));
    assert_eq!(back.position().rules(), record.position().rules());
}

#[test]
fn a_fault_is_named_with_its_place_and_reason() {
    for (text, expected) in [
        ("3+ 1(4)2\n  1(6)3", "line 2, column 3: move 2, 1(6)3, makes dot 6, but the next dot is 5"),
        ("3+ 1(4)2 4(5)4", "column 10: move 2, 4(5)4, cannot be played: dot 4 has too few lives"),
        ("3+ 1(4)1[2] 2(5)3", "lines part dot 2 from dot 3"),
        ("3+ 1(4)7", "names dot 7, which is not there yet"),
        ("4 1(5)1[2] 1(6)2[3]", "move 2, 1(6)2[3], has a list, but splits no region"),
        ("4+ 1(5)1[2] 3(6)3[2]", "cannot have all the listed dots on one side"),
        ("4+ 1(5)1[2] 3(6@2)4", "dot 2 is in no region with both its ends"),
        ("1+ 1(2)1 1(3)2 1(4)3", "move 3, 1(4)3, cannot be played: the game is over"),
        ("1+ 1(2)1 1(3)2 I", "column 16: the other player has won"),
        ("3+ 1(4)2 3(5", "column 13: in move 2, \")\" is missing"),
        ("3+ 1(4)1[2,", "the number of a dot is missing"),
        ("3+ 1(4)1[3-2]", "runs backwards"),
        ("3+ 1(4)1[2-99999999999999999999999]", "numbered from 1 to at most"),
        ("101+ 1(102)2", "1 to 100 dots"),
        ("1(4)2", "need a header"),
        ("8\u{fffd} 1(9)2", "need a header"),
        ("Dear Sam, see you at 8", "there is no game here"),
        ("", "there is no game here"),
        ("3<2>+ 1(4)1[2,3]", "3<2>+ has no known meaning"),
        ("N7-1,2; 8-1,1/3,4/", "obsolete notation"),
        ("3+ {v4} 1(4)2", "needs a newer Sprouts"),
        ("3+ {v1 torus} 1(4)2", "column 8: expected players=P"),
        ("3+ {v1} 1(4)!2", "nothing more to choose"),
        ("3+ {v1 players=3} {resign=2} {resign=2}", "player 2 is not in the game"),
    ] {
        assert!(refusal(text).contains(expected), "{text}: {}", refusal(text));
    }
    assert!(refusal(&" ".repeat(Record::MAX_TEXT + 1)).contains("at most 1024 KiB"));
}

fn reason(text: &str) -> Cause {
    text.parse::<Record>().expect_err(text).reason().clone()
}

#[test]
fn a_number_in_prose_or_in_a_picture_is_no_game() {
    let mut dice = Dice::new(4);
    let noise: String = (0..50_000).map(|_| char::from(dice.below(256) as u8)).collect();
    for text in [
        "ages 8+ welcome",
        "8+ players are needed",
        "Ages: 8+",
        "Open to ages 8+ (with an adult).",
        "Ages 8+ (Mon - Fri) are welcome",
        "Over 200+ people came, and 3- or 4-year-olds too",
        "8+ I think so",
        "<svg xmlns=\"http://www.w3.org/2000/svg\">\n<text>1. 1(4)2</text>\n</svg>\n",
        "<?xml version=\"1.0\"?>\n<svg><text>3+ 1(4)2</text></svg>",
        "%PDF-1.7\n8+\n",
        "\u{fffd}PNG\r\n\u{1a}\n 3+ 1(4)2",
        &format!("‰PNG\r\n\u{1a}\n{}", "x".repeat(Record::MAX_TEXT)),
        &format!("{noise}\n8+\n"),
    ] {
        assert_eq!(reason(text), Cause::NoGame, "{text:.60}");
    }
}

#[test]
fn a_header_that_stands_out_is_a_game_with_no_moves() {
    for (text, game) in [
        ("12", "12+"),
        (" 8+.\r\n\u{1a}", "8+"),
        ("(L1) 8-", "8-"),
        ("3+ II", "3+ II"),
        ("3+ (A - B) II", "3+ (A - B) II"),
        ("3+ (A-B*), put off", "3+ (A - B)"),
        ("Game 2: 3+ (A - B) I", "3+ (A - B) I"),
        ("We chose 5+ {v1 players=3} today", "5+ {v1 players=3}"),
        ("Spring Cup\n8+\n", "8+"),
        ("Spring Cup\n\n3- (A - B)\nAges 8+ welcome", "3- (A - B)"),
    ] {
        assert_eq!(bare(text), game);
    }
}

#[test]
fn what_looks_like_a_move_is_refused_wherever_it_stands() {
    let slips = "l(N)3 I(N)3 x(N)3 1O(N)3 l0(N)3 l(N) l(N@2)3 l!(N)3 2(x)3 2()3 2[N]3 2{N}3 2<N>3 2[N)3 2[N]3[4,5] \
                 2_N)3 2N)3 29N)3 N)3 2[N3 2[N_3 2（N）3 ２(N)３ 2【N】3 2-N-3 2/N/3 2.N.3 2,N,3 2_N_3 2->N->3 2_-_N_-_3 \
                 2_[N]_3 2_(N)_l 2!_(N)3 2((N))3 2_(N)3[4 2(N)1O 2(N)1０ 2(N)3@4 2_N)_3 2_(N_3 2(@4)3 2(1O)3 2(N）3 2(N)3[l]";
    for slip in slips.split(' ') {
        for (before, dot) in
            [("12+ ", 13), ("12 ", 13), ("Cup\n12- (A - B)\n", 13), ("12+ 5(13)6\n7(14)8 ", 15)]
        {
            let typed = slip.replace('N', &dot.to_string()).replace('_', " ");
            for after in [String::new(), " II".into(), format!(" 9({})11 II", dot + 1)] {
                let text = format!("{before}{typed}{after}");
                let error = text.parse::<Record>().expect_err(&text);
                assert_eq!(error.reason(), &Cause::NotAMove { typed: typed.clone() }, "{text}");
                let last_line = before.lines().count().max(1) + usize::from(before.ends_with('\n'));
                let column = before.rsplit('\n').next().unwrap().len() + 1;
                assert_eq!((error.line, error.column), (last_line, column), "{text}");
            }
        }
    }
    for (text, typed) in [
        ("4+ 1(5)2 3(6)4 l(7)3", "l(7)3"),
        ("4+ 1(5)2 l(9)3", "l(9)3"),
        ("3+ (4)2", "(4)2"),
        ("3+ 1(4)2 (5)3", "(5)3"),
        ("3+ 1 (4) II", "1 (4)"),
        ("3+ 1(4)2 1[5] II", "1[5]"),
        ("9+ 1(lO)2", "1(lO)2"),
        ("3+ １（４）２", "１（４）２"),
        ("3+ 1(4)1 1(5)4 2[6]3 II", "2[6]3"),
        ("3+ 1-4-1 1-5-4", "1-4-1"),
        ("3+ 1-4-1 1[5]4", "1-4-1"),
        ("4+ 1(5)1 263", "263"),
        ("4+ 1(5)1 2-6 3 II", "2-6 3"),
        ("4+ 1(5)1 2 6-3 4(7)4", "2 6-3"),
        ("4+ 1(5)1\n2⁶3\nwell played", "2⁶3"),
        ("4+ 1(5)1 2⁽⁶⁾2[3]", "2⁽⁶⁾2[3]"),
        ("12+ (A - B)\n101312 II", "101312"),
    ] {
        assert_eq!(reason(text), Cause::NotAMove { typed: typed.into() }, "{text}");
    }
    assert_eq!(reason("3+ 1(4)2 ll"), Cause::NotAResult { typed: "ll".into() });
}

#[test]
fn a_list_that_has_come_away_from_its_move_is_refused() {
    for (before, gap, typed) in [
        ("1(6)1", ", ", "[2,3]"),
        ("1(6)1", ".\n", "[2-3]"),
        ("1(6)1", " !", "[2]"),
        ("1(6)1", "", "{2}"),
        ("1(6)1", "", "(2)"),
        ("1(6)1", " ", "(2, 3)"),
        ("1(6)1", "", "［2，3］"),
        ("1(6)1", " ", "2,3]"),
        ("1(6)1[2]", "", "[3]"),
        ("1(6)1[2]", ",", "3]"),
    ] {
        let stray = Cause::StrayList { typed: typed.into(), before: before.into() };
        assert_eq!(reason(&format!("5+ {before}{gap}{typed} 4(7)5")), stray);
    }
    assert!(refusal("5+ 1(6)1, [2]").starts_with("line 1, column 11: [2] looks like the list of 1(6)1."));
}

#[test]
fn prose_with_numbers_in_it_is_passed_over() {
    let prose = "on 2011-04-05|on 1-4-2011|on 1/5/2011|at 1:05:02|score 3-1|score 2-1-0|as in [3]|see [4], [5] and [6]|\
                 f(x)|f(5) = 3|O(1)|in 2011 (3 games)|game 2 (5 minutes)|(see round 25) 3 times|(5) I agree|host 10.1.5.2|\
                 pages 2[5, 3]|Game 1: 5-1|Il a gagné|so I (5) won|152 games|page 152|2011-04-05";
    for prose in prose.split('|') {
        for (text, game) in [
            (format!("4+ {prose} 1(5)1"), "4+ 1(5)1"),
            (format!("3+ 1(4)1 {prose} 1(5)4 II"), "3+ 1(4)1 1(5)4 II"),
            (format!("3+ 1(4)1 {prose}"), "3+ 1(4)1"),
            (format!("4+ (A - B)\n{prose}"), "4+ (A - B)"),
        ] {
            assert_eq!(bare(&text), game, "{text}");
        }
    }
    for (text, game) in [
        // These fit the next dot, but it is made later, or the game has ended.
        ("11+ on 3/12/10: 1(12)2", "11+ 1(12)2"),
        ("10+ 1(11)2 II, 3/12/10", "10+ 1(11)2 II"),
        // These would not serve as lists.
        ("4+ 1(5)2.[3]", "4+ 1(5)2"),
        ("4+ 1(5)1[2]. [3]", "4+ 1(5)1[2]"),
        ("4+ 1(5)1.\n[3] Winning Ways", "4+ 1(5)1"),
        ("4+ (1) 1(5)1 (2) 2(6)3 3)1(7)4II", "4+ 1(5)1 2(6)3 1(7)4 II"),
    ] {
        assert_eq!(bare(text), game, "{text}");
    }
}

#[test]
fn a_fault_has_a_code_with_arguments() {
    let error = "3+ 1(4)2 4(5)4".parse::<Record>().unwrap_err();
    let sent = serde_json::json!({
        "code": "bad_move", "number": 2, "typed": "4(5)4",
        "cause": { "code": "unplayable", "cause": { "code": "no_life", "spot": 4 } },
    });
    assert_eq!(serde_json::to_value(error.reason()).unwrap(), sent);
    assert_eq!(serde_json::from_value::<Cause>(sent).unwrap().to_string(), error.cause);
    assert_eq!(Cause::from(IllegalMove::NotPlaying(0)), Cause::NotPlaying { player: 1 });
    assert_eq!(Cause::from(RulesError::Spots(0)), Cause::SpotCount { given: 0, most: 100 });
}

#[test]
fn a_mark_with_no_meaning_is_refused_with_readings_that_can_be_typed_in() {
    for (before, last) in [("6+ 1(7)2", "1(8)1![3]"), ("5+ 1(6)2 1(7)3 6(8)4", "7(9)!5")] {
        let message = refusal(&format!("{before} {last}"));
        assert!(message.contains(&format!("{last}, is ambiguous")), "{message}");
        let readings: Vec<&str> = message.split_once("Write ").unwrap().1.split(", or ").collect();
        assert!(readings.len() > 1);
        for (text, position) in readings.iter().map(|reading| reading.split_once(", which gives ").unwrap()) {
            assert_gives(&format!("{before} {text}"), position);
        }
    }
}

#[test]
fn a_later_move_can_settle_a_doubt() {
    assert!(refusal("6+ 1(7)2 1(8)1![3]").contains("is ambiguous"));
    assert_gives(
        "6+ 1(7)2 1(8)1![3] 2(9)3",
        read("6+ 1(7)2 1(8)1[2,3] 2(9)3").position().lands().unwrap().to_string().as_str(),
    );
}

#[test]
fn any_text_is_read_or_refused() {
    let (mut dice, whole) =
        (Dice::new(3), "8- (A* - B) {v1} 1(9)2 1(10)1[3-4] 3(11)10 2(12)9 5(13)5[6] 5(14@6)13 II");
    let mut opened = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> = whole.chars().collect();
        for _ in 0..1 + dice.below(3) {
            let place = dice.below(text.len());
            text[place] = "0123456789()[]{}@!-+,& I\né".chars().nth(dice.below(26)).unwrap();
        }
        if let Ok(record) = text.iter().collect::<String>().parse::<Record>() {
            assert!(survey(read(&record.to_string()).position()) == survey(record.position()));
            opened += 1;
        }
    }
    assert!(opened > 500, "{opened}");
}

#[test]
fn names_that_are_cut_short_read_back() {
    let (name, event) = ("n".repeat(98) + " -x", "e".repeat(199) + " x");
    let record = read(&format!("4+ ({name} - Bob, {event})"));
    assert_eq!((record.names()[0].len(), record.event().len()), (98, 199));
    assert_eq!(read(&record.to_string()).to_string(), record.to_string());
}
