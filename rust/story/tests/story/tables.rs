//! Entities from CSV, as spreadsheets save it.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

const WORLD: &str = r#"<storyworld>
    <include library="stock"/> <number name="net_weight" of="kind"/> <flag name="rare" of="kind"/>
    <relation name="friendship"/> <place id="hut"/>
    <table file="items.csv" type="kind"/> <table file="cast.csv" of="character"/>
    </storyworld>"#;
const CAST: &str =
    "id,name,home,taste,friendship.bob\nann,Ann,hut,\"wild food 1, egg -1\",9\nbob,Bob\n";
const ITEMS: &str = "name,price,net_weight,rare,tags\nWild Leek,60,0.25,true,\"wild food, spring\"\nEgg,50,,false,\n";

fn read(items: impl Into<Vec<u8>>) -> Result<Stage, String> {
    let files = [("w.xml", WORLD.into()), ("cast.csv", CAST.into()), ("items.csv", items.into())];
    let rules = Rules::load("w.xml", &BTreeMap::<_, Vec<u8>>::from(files));
    rules.map(|rules| Stage::with_cast(Arc::new(rules), 1)).map_err(|it| it.to_string())
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let utf16 = "\u{feff}".encode_utf16().chain(ITEMS.encode_utf16()).flat_map(u16::to_le_bytes);
    let forms: [Vec<u8>; 6] = [
        ITEMS.into(),
        format!("\u{feff}{}", ITEMS.replace('\n', "\r\n")).into(),
        utf16.collect(),
        format!("Our items, by name,,,\n,,,,\n\n{ITEMS},,,,\n").into(),
        "sep=;\nName;Price;Net Weight;Rare;Tags;\nWild Leek;60;0,25;TRUE;wild food, spring;\n;;;;;\nEgg;50,00;;FALSE".into(),
        " Tags \tID\tprice\tnet-weight\trare\nWild Food\twild_leek\t 60\t.25\tyes\n\tegg\t50".into(),
    ];
    for form in forms {
        let stage = read(form).unwrap();
        assert!(
            stage
                .holds("wild_leek.price == 60 and wild_leek.net_weight == 0.25 and wild_leek.rare")
        );
        assert!(stage.holds(
            "egg.price == 50 and egg is kind and wild_leek is wild_food and count(k in kind) == 2"
        ));
        assert!(stage.holds(
            "taste(ann, wild_leek) == 1 and taste(ann, egg) == -1 and friendship(ann, bob) == 9"
        ));
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    for (items, expected) in [
        (
            ITEMS.replace("price", "prise"),
            "items.csv:1:6: unknown property `prise`; did you mean `price`",
        ),
        (ITEMS.replace("\nEgg,50", "\n\nEgg,fifty"), "items.csv:4:5: `fifty` is not a number"),
        (ITEMS.replace("60", "\"1,200\""), "items.csv:2:11: `1,200` can be read in two ways"),
        (ITEMS.replace('"', ""), "`spring` has no heading"),
        (ITEMS.replace("spring\"", "spring"), "close its quotes"),
        (ITEMS.replace("rare", "Price"), "two columns are called"),
        (ITEMS.replace("Egg", ""), "items.csv:3:2: this row has no `id` or `name`"),
        (format!("{ITEMS}Total,110"), "items.csv:4:1: this looks like a row of totals"),
        (ITEMS.replace("name", "what"), "name a column `id` or `name`"),
    ] {
        let why = read(items).err().unwrap();
        assert!(why.contains(expected), "{why}");
    }
    assert!(read(*b"name\nCaf\xe9").err().unwrap().contains("save the file as UTF-8"));
}
