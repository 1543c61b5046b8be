const {Worker}=require('worker_threads');
const w=new Worker('console.log(1)',{eval:true}); w.on('online',()=>console.log('online')).on('exit',c=>console.log('exit',c)); w.terminate().then(c=>console.log('t',c));
