for (let i = 0; i < 7; i++) setTimeout(() => console.log(i), 7 - i);
