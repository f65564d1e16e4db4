goo: {inherits: water, colors: ["#40c040"]}
