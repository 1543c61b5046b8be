const fs = require('fs');
for (let i = 0; i < 6; i++) fs.stat('.', () => console.log(i));
