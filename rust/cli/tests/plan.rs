//! `wagtongue plan`, run as a user runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

use wagtongue_plan::{Cost, PddlFile, read_pddl};

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn plan(domain: &Path, problem: &Path, options: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wagtongue"));
    let output = command.arg("plan").args([domain, problem]).args(options).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Plans for the courier of the sample problem, given another goal.
fn courier(goal: &str, options: &[&str]) -> Run {
    let fixtures = in_checkout("rust/plan/tests/planning/fixtures");
    let sample = std::fs::read_to_string(fixtures.join("post-problem.pddl")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let problem = folder.path().join("round.pddl");
    std::fs::write(&problem, sample.replace("(lies bill mill) (lies boots mill)", goal)).unwrap();
    plan(&fixtures.join("post-domain.pddl"), &problem, options)
}

#[test]
fn goap_prints_the_cheapest_plan_and_graphplan_the_one_with_fewest_levels() {
    let cheapest = courier("(here mill)", &[]);
    assert_eq!(
        (cheapest.status, &*cheapest.out),
        (0, "(walk office bridge)\n(walk bridge mill)\n; cost = 5\n")
    );
    let shortest = courier("(here mill)", &["--planner", "graphplan"]);
    assert_eq!((shortest.status, &*shortest.out), (0, "(walk office mill)\n; cost = 9\n"));
}

#[test]
fn each_way_to_end_without_a_plan_has_its_own_status() {
    for planner in ["goap", "graphplan"] {
        for (goal, budget, status, words) in [
            (
                "(here mil)",
                "1000",
                1,
                "round.pddl:12:21: unknown object `mil`; did you mean `mill`?",
            ),
            ("(here mill)", "lots", 2, "--budget"),
            ("(here mill) (here office)", "1000", 3, "no plan exists"),
            ("(lies bill mill)", "1", 4, "raise --budget"),
        ] {
            let run = courier(goal, &["--planner", planner, "--budget", budget]);
            assert_eq!((run.status, &*run.out), (status, ""), "{}", run.err);
            assert!(run.err.contains(words), "{}", run.err);
        }
    }
}

#[test]
fn a_missing_file_is_named() {
    let run = plan(Path::new("absent.pddl"), Path::new("absent.pddl"), &[]);
    assert!(run.status == 1 && run.err.starts_with("absent.pddl: cannot read it"), "{}", run.err);
}

#[test]
fn the_printed_cost_counts_what_total_cost_starts_at() {
    let fixtures = in_checkout("rust/plan/tests/planning/fixtures");
    let sample = std::fs::read_to_string(fixtures.join("post-problem.pddl")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let problem = folder.path().join("round.pddl");
    std::fs::write(&problem, sample.replace("(total-cost) 0", "(total-cost) 100")).unwrap();
    let run = plan(&fixtures.join("post-domain.pddl"), &problem, &[]);
    assert!(run.out.ends_with("; cost = 118\n"), "{}{}", run.out, run.err);
}

/// Other systems find the file anyway.
#[cfg(target_os = "linux")]
#[test]
fn a_file_named_in_the_wrong_case_is_pointed_out() {
    let domain = in_checkout("rust/plan/tests/planning/Fixtures/Post-Domain.pddl");
    let said = plan(&domain, &domain, &[]).err;
    assert!(said.contains("letter case") && said.contains("fixtures/post-domain.pddl"), "{said}");
}

/// The cost of a printed plan, which must be valid and must state that cost.
fn replay(domain: &Path, problem: &Path, printed: &str) -> Cost {
    let bytes = [domain, problem].map(|path| std::fs::read(path).unwrap());
    let [domain, problem] = bytes.each_ref().map(|bytes| PddlFile { name: "", bytes });
    let ground = read_pddl(domain, problem).unwrap();
    let (steps, stated) = printed.split_once("; cost = ").unwrap();
    let index = |step| ground.names.iter().position(|name| name == step).unwrap();
    let cost = ground.task.replay(&steps.lines().map(index).collect::<Vec<_>>()).unwrap();
    assert_eq!(stated, format!("{cost}\n"));
    cost
}

/// Most of these tasks belong to others, so they are kept outside the project.
#[test]
#[ignore = "needs ../shared beside the checkout"]
fn benchmark_tasks_get_their_known_optimal_costs() {
    let folder = in_checkout("../shared/planning");
    let table = std::fs::read_to_string(folder.join("optimal.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (domain, problem) = (folder.join(row[0]), folder.join(row[1]));
        let [goap, graphplan] =
            ["goap", "graphplan"].map(|planner| plan(&domain, &problem, &["--planner", planner]));
        if row[2] == "none" {
            assert_eq!((goap.status, graphplan.status), (3, 3), "{row:?}");
            continue;
        }
        let optimal: Cost = row[2].parse().unwrap();
        assert_eq!((goap.status, graphplan.status), (0, 0), "{row:?}");
        assert_eq!(replay(&domain, &problem, &goap.out), optimal, "{row:?}");
        assert!(replay(&domain, &problem, &graphplan.out) >= optimal, "{row:?}");
    }
}
