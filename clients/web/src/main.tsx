import { render } from "preact";
import { App } from "./App";
import { connect } from "./net/session";
import "./styles/index.css";

render(<App />, document.getElementById("app") as HTMLElement);
connect();
