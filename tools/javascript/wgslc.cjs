#!/usr/bin/env node
require("./command.cjs");
