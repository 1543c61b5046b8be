export default binding('workers').isForked()
  ? require<typeof import('./internal/cluster/child')>('./internal/cluster/child').cluster
  : require<typeof import('./internal/cluster/primary')>('./internal/cluster/primary').cluster;
