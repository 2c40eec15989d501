//! What a case comes to.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    /// The solver ended well, and `compare = "any"` leaves its output for the user to judge.
    Uncompared,
    /// There is nothing to hold the output against.
    NoAnswer,
    /// The checker or the interactor is at fault, so nothing is known of the solver.
    JudgeFailed,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::RuntimeError => "RE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::Uncompared => "RAN",
            Verdict::NoAnswer => "?",
            Verdict::JudgeFailed => "JE",
        }
    }

    /// Whether the output has been neither accepted nor rejected.
    pub fn is_open(self) -> bool {
        matches!(self, Verdict::Uncompared | Verdict::NoAnswer)
    }

    pub fn because(self, reason: impl Into<String>) -> Ruling {
        Ruling { verdict: self, reason: reason.into() }
    }
}

/// A verdict, and the reason for it.
#[derive(Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    /// Any number of lines.
    pub reason: String,
}
