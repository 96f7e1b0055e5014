// Runs before the body is read. Laying out a page over and over as it arrives takes longer than reading it.

document.documentElement.classList.add("loading");
