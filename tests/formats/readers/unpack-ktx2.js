// Reads a KTX2 file with ktx-parse: prints its header, and writes each level to FILE.LEVEL.
import { readFileSync, writeFileSync } from 'node:fs';
import { read } from 'ktx-parse';

const file = process.argv[2];
const ktx = read(new Uint8Array(readFileSync(file)));
const [descriptor] = ktx.dataFormatDescriptor;
const text = (value) => Buffer.from(value).toString().replace(/\0$/, '');

console.log(`format ${ktx.vkFormat} of ${ktx.typeSize}, ${ktx.pixelWidth}x${ktx.pixelHeight}`);
console.log(`${ktx.levels.length} levels, compression ${ktx.supercompressionScheme}`);
console.log(`model ${descriptor.colorModel}, transfer ${descriptor.transferFunction},`,
            `flags ${descriptor.flags}, block ${descriptor.bytesPlane[0]}`);
console.log('channels', descriptor.samples.map((sample) => sample.channelType.toString(16)).join(' '));
for (const [key, value] of Object.entries(ktx.keyValue)) console.log(`${key}=${text(value)}`);
ktx.levels.forEach((level, number) => writeFileSync(`${file}.${number}`, level.levelData));
