package exact

const memoryLimit = 2 << 30
