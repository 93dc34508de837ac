// Runs the solver for one state: the computer's reply, then the hints or the review of the game.
import { createGame, lookUpOutcome } from "./rules.js";
import { SolverClient, SolverError } from "./solver-client.js";
import { appendPick, isUserTurn } from "./state.js";
import { announceResult, clearAnnouncements } from "./views/announcer.js";
import { isGameRendered, renderBoard, setBoardBusy, showBoardProgress } from "./views/board.js";

/** @import { Outcome } from "caniwin" */
/** @import { Analysis, State as Position } from "caniwin/solver" */
/** @import { PickHistory, State } from "./state.js" */
/** @import { Blunder, Failure } from "./worker.js" */

/**
 * @typedef {"analyze" | "findBestPick" | "chooseReply" | "findBlunders"} BoardMethod
 * @typedef {{ kind: "solving", method: BoardMethod }
 *   | { kind: "failed", method: BoardMethod, failure: Failure }
 *   | { kind: "stopped" }} SolverStatus
 *
 * @typedef {object} BoardModel A state, and the results that have arrived for it.
 * @property {State} state
 * @property {Position} position
 * @property {Outcome} [openingOutcome] From the table. It is shown until `analysis` arrives.
 * @property {Analysis} [analysis] Only with hints on.
 * @property {Blunder[]} [blunders] Only when the game is over.
 * @property {SolverStatus} [solverStatus] Missing unless a solve is slow, stopped or has failed.
 *
 * @typedef {object} EvaluationOptions
 * @property {(history: PickHistory) => void} onPick Called after each pick that the solver makes.
 * @property {() => void} onRender Called when the results are shown, or a solve turns out slow.
 * @property {boolean} playBestPick Whether to start by making the best pick for the user.
 */

/** A result that arrives within this time is rendered together with the pick that caused it. */
const PROGRESS_DELAY_MS = 150;
const GIBIBYTE = 2 ** 30;
const MAX_MEMORY_LIMIT = 2 * GIBIBYTE;

/**
 * Returns half of the device's memory, because a phone closes a page that uses all of it. Returns
 * `undefined` in a browser without `deviceMemory`, where only WebAssembly's own limit applies.
 */
function getMemoryLimit() {
  const { deviceMemory } = /** @type {{ deviceMemory?: number }} */ (navigator);
  return deviceMemory && Math.min((deviceMemory * GIBIBYTE) / 2, MAX_MEMORY_LIMIT);
}

const solver = new SolverClient(getMemoryLimit());
let progressTimer = 0;

/**
 * @param {State} state
 * @returns {BoardModel}
 */
function createModel(state) {
  const showsOpening = state.showHints && state.picks.length === 0;
  return {
    state,
    position: createGame(state.rules).state(state.picks),
    openingOutcome: showsOpening ? lookUpOutcome(state.rules) : undefined,
  };
}

export class Evaluation {
  #model;
  #options;
  #isBestPickPending;
  /** The method of the latest request. @type {BoardMethod} */
  #method = "analyze";

  /**
   * @param {State} state
   * @param {EvaluationOptions} options
   */
  constructor(state, options) {
    this.#model = createModel(state);
    this.#options = options;
    this.#isBestPickPending = options.playBestPick;
  }

  /** Starts this evaluation, or resumes it after `stop`. Any other evaluation is cancelled. */
  async run() {
    const { state } = this.#model;
    solver.cancelRequest(state);
    clearAnnouncements();
    setBoardBusy(true);
    // The tiles of another game must not stay clickable, even briefly.
    if (!isGameRendered(state.rules)) renderBoard(this.#model);
    try {
      await this.#runRequests();
      this.#finish();
    } catch (error) {
      if (!(error instanceof SolverError)) throw error;
      this.#finish({ kind: "failed", method: this.#method, failure: error.failure });
    }
  }

  stop() {
    solver.terminate();
    this.#finish({ kind: "stopped" });
  }

  async #runRequests() {
    if (this.#isBestPickPending) {
      this.#playPick(await this.#sendRequest("findBestPick"));
      this.#isBestPickPending = false;
    }
    if (!this.#model.position.isOver && !isUserTurn(this.#model.state)) {
      this.#playPick(await this.#sendRequest("chooseReply"));
    }
    const { state, position } = this.#model;
    if (!position.isOver && state.showHints) {
      this.#model.analysis = await this.#sendRequest("analyze");
    }
    if (position.isOver && state.picks.length > 0) {
      this.#model.blunders = await this.#sendRequest("findBlunders");
    }
  }

  /**
   * @template {BoardMethod} M
   * @param {M} method
   */
  #sendRequest(method) {
    const showProgress = () => {
      this.#model.solverStatus = { kind: "solving", method };
      renderBoard(this.#model);
      this.#options.onRender();
    };
    this.#method = method;
    clearTimeout(progressTimer);
    if (this.#model.solverStatus) showProgress();
    else progressTimer = setTimeout(showProgress, PROGRESS_DELAY_MS);
    return solver.sendRequest(method, this.#model.state, showBoardProgress);
  }

  /** @param {number | null} pick Null if the game is over. */
  #playPick(pick) {
    if (pick === null) return;
    const { state, solverStatus } = this.#model;
    const history = appendPick(state, pick);
    this.#model = { ...createModel({ ...state, ...history }), solverStatus };
    this.#options.onPick(history);
  }

  /** @param {SolverStatus} [solverStatus] Why results are missing, if any are. */
  #finish(solverStatus) {
    clearTimeout(progressTimer);
    this.#model.solverStatus = solverStatus;
    renderBoard(this.#model);
    announceResult(this.#model);
    setBoardBusy(false);
    this.#options.onRender();
  }
}
