import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { Conductor } from './conductor.service.js';

@Module({ imports: [DiscoveryModule], providers: [Conductor], exports: [Conductor] })
export class ConductorModule {}
