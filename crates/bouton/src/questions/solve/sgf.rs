//! How a game of Hex is won, as a file for HexGui.

use std::time::Duration;

use bouton_core::base::{BadInput, Error, Player, Settings};
use bouton_games::connection::point::hex::{HexBoard, winning_lines};

use super::Answer;

/// The lines are searched anew. They may take this long, and twice the time of the answer.
const SPARE_TIME: Duration = Duration::from_secs(20);

impl Answer {
    /// The board, for a file in SGF.
    pub(crate) fn hex_board(&self) -> Result<HexBoard, BadInput> {
        self.subject
            .terms
            .first()
            .and_then(HexBoard::of)
            .ok_or_else(|| BadInput::new("only Hex is written as SGF"))
    }

    /// The comment that opens such a file.
    pub(crate) fn sgf_comment(&self) -> &'static str {
        match self.proof {
            Some(_) => "Who wins has been proved and checked. The variations are computed, not checked.",
            None => "Not checked: no proof was written.",
        }
    }

    pub(super) fn sgf(&self) -> Result<String, Error> {
        let board = self.hex_board()?;
        let winners =
            Player::BOTH.into_iter().filter_map(|starter| Some((starter, self.verdict(starter)?.winner?)));
        let winners: Vec<_> = winners.collect();
        let settings = Settings::new().timeout(SPARE_TIME + 2 * self.time);
        settings.run(|budget| Ok(winning_lines(board, &winners, self.sgf_comment(), budget)?))
    }
}
